#include "tournament/seat/program/jsonl_changes.h"

#include <string.h>

enum { IN_ENTRY = 2 };

/* Takes the field just written back again if the bot has it already. */
static void end_value(change_filter *filter) {
    if (filter->depth) {
        return;
    }
    buffer *out = filter->json->out;
    const char *field = buffer_text(out) + filter->field_start;
    const buffer *told = &filter->told->fields;
    buffer_add(filter->current, field, out->size - filter->field_start + 1);
    if (filter->told_at < told->size) {
        const char *old = (const char *)told->data + filter->told_at;
        filter->told_at += strlen(old) + 1;
        if (strcmp(old, field) == 0) {
            out->size = filter->field_start;
        }
    }
    filter->field_start = out->size;
}

static bool in_old_entry(const change_filter *filter) {
    return filter->in_history && filter->depth >= IN_ENTRY &&
           filter->entries <= filter->told->history_entries;
}

static const char *key_to_write(const change_filter *filter, const char *key) {
    return filter->in_history && filter->depth == IN_ENTRY ? NULL : key;
}

static void filter_text(field_writer *out, const char *key, const char *value) {
    change_filter *filter = (change_filter *)out;
    if (!in_old_entry(filter)) {
        json_put_text(filter->json, key_to_write(filter, key), value);
        end_value(filter);
    }
}

static void filter_number(field_writer *out, const char *key, int64_t value) {
    change_filter *filter = (change_filter *)out;
    if (!in_old_entry(filter)) {
        json_put_int(filter->json, key_to_write(filter, key), value);
        end_value(filter);
    }
}

static void filter_flag(field_writer *out, const char *key, bool value) {
    change_filter *filter = (change_filter *)out;
    if (!in_old_entry(filter)) {
        json_put_flag(filter->json, key_to_write(filter, key), value);
        end_value(filter);
    }
}

static void filter_list(field_writer *out, const char *key) {
    change_filter *filter = (change_filter *)out;
    if (filter->depth == 0 && strcmp(key, "history") == 0) {
        filter->in_history = true;
        key = "new";
    }
    if (!in_old_entry(filter)) {
        json_open_list(filter->json, key_to_write(filter, key));
    }
    filter->depth++;
}

static void filter_object(field_writer *out, const char *key) {
    change_filter *filter = (change_filter *)out;
    if (filter->in_history && filter->depth == IN_ENTRY - 1) {
        if (++filter->entries > filter->told->history_entries) {
            json_open_list(filter->json, NULL);
        }
    } else if (!in_old_entry(filter)) {
        json_open_object(filter->json, key_to_write(filter, key));
    }
    filter->depth++;
}

static void filter_close(field_writer *out) {
    change_filter *filter = (change_filter *)out;
    if (!in_old_entry(filter)) {
        json_close(filter->json);
    }
    filter->depth--;
    if (filter->depth == 0) {
        filter->in_history = false;
        filter->field_start = filter->json->out->size;
    }
}

change_filter change_filter_begin(json_writer *json, table_memory *told, buffer *spare) {
    spare->size = 0;
    return (change_filter){
        .fields = {filter_text, filter_number, filter_flag, filter_list, filter_object,
                   filter_close},
        .json = json,
        .told = told,
        .current = spare,
        .field_start = json->out->size,
    };
}

void change_filter_end(change_filter *filter) {
    const buffer old = filter->told->fields;
    filter->told->fields = *filter->current;
    filter->told->history_entries = filter->entries;
    *filter->current = old;
}
