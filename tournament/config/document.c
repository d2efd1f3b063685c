#include "tournament/config/document.h"

#include "tournament/seat/paths.h"
#include "tournament/util/saved_text.h"
#include "tournament/util/suggest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A pipe, as from <(...), has no folder of its own. */
static char *folder_of(const char *file, const char *current) {
    if (!file || !is_file(file) || !strchr(file, '/')) {
        return text_copy(current);
    }
    char *written = path_parent(file), *folder = path_canonical(written);
    free(written);
    return folder;
}

bool document_open(document *doc, const char *file, size_t limit, error *err) {
    *doc = (document){.file = file, .current = realpath(".", NULL), .err = err};
    if (!doc->current) {
        return fail_input(err, "cannot find the current folder: %s", strerror(errno));
    }
    doc->folder = folder_of(file, doc->current);
    if (!file) {
        doc->root = cJSON_CreateObject();
        return true;
    }
    char *text = saved_text_read(file, limit, err);
    if (!text) {
        return false;
    }
    doc->root = json_parse_written(text, err);
    free(text);
    if (!doc->root) {
        return fail_at(err, "%s", file);
    }
    return cJSON_IsObject(doc->root) || fail_expected(err, "an object in { }", doc->root) ||
           blame(doc, doc->root);
}

void document_close(document *doc) {
    cJSON_Delete(doc->root);
    free(doc->folder);
    free(doc->current);
    plugins_free(&doc->plugins);
}

/* Spells the way from `parent` down to `item` as --set would. */
static bool trace(const cJSON *parent, const cJSON *item, buffer *key) {
    const size_t start = key->size;
    size_t index = 0;
    for (const cJSON *child = parent->child; child; child = child->next, index++) {
        const char *name = child->string ? child->string : json_get_text(child, "name");
        key->size = start;
        if (name && *name) {
            buffer_printf(key, "%s%.80s", start ? "." : "", name);
        } else {
            buffer_printf(key, "[%zu]", index);
        }
        if (child == item || trace(child, item, key)) {
            return true;
        }
    }
    key->size = start;
    return false;
}

void document_add_line(const document *doc, const cJSON *item) {
    if (item && json_line(item)) {
        error_add_place(doc->err, "%s: line %d", doc->file, json_line(item));
    }
}

void document_add_place(const document *doc, const cJSON *item) {
    buffer key = {0};
    if (trace(doc->root, item, &key)) {
        error_add_place(doc->err, "%s", buffer_text(&key));
    }
    buffer_free(&key);
    document_add_line(doc, item);
}

cJSON *given(const cJSON *object, const char *key) {
    cJSON *item = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(item) ? NULL : item;
}

bool check_keys(const document *doc, const cJSON *object, const char *const *keys) {
    if (!cJSON_IsObject(object)) {
        return fail_expected(doc->err, "an object in { }", object) || blame(doc, object);
    }
    for (const cJSON *item = object->child; item; item = item->next) {
        const char *const *key = keys;
        while (*key && strcmp(*key, item->string) != 0) {
            key++;
        }
        if (!*key) {
            error_unknown_word(doc->err, "key", item->string, keys);
            return blame(doc, item);
        }
    }
    return true;
}

bool get_int(const document *doc, const cJSON *object, const char *key, int64_t min, int64_t max,
             int64_t *value) {
    const cJSON *item = given(object, key);
    return !item || value_int(item, min, max, value, doc->err) || blame(doc, item);
}

bool get_flag(const document *doc, const cJSON *object, const char *key, bool *value) {
    const cJSON *item = given(object, key);
    return !item || value_flag(item, value, doc->err) || blame(doc, item);
}

bool get_choice(const document *doc, const cJSON *object, const char *key,
                const char *const *choices, size_t *index) {
    const cJSON *item = given(object, key);
    return !item || value_choice(item, choices, index, doc->err) || blame(doc, item);
}

const char *base_of(const document *doc, const cJSON *item) {
    return json_line(item) ? doc->folder : doc->current;
}

bool existing_path(const document *doc, const cJSON *item, char **path) {
    const char *text = NULL;
    if (!value_text(item, &text, doc->err)) {
        return blame(doc, item);
    }
    char *joined = path_join(base_of(doc, item), text);
    *path = realpath(joined, NULL);
    const bool found = *path || refuse(doc, item, "cannot find %s: %s", joined, strerror(errno));
    free(joined);
    return found;
}

bool get_folder(const document *doc, const cJSON *object, const char *key, char **path) {
    const cJSON *item = given(object, key);
    if (!item) {
        return true;
    }
    free(*path);
    *path = NULL;
    return existing_path(doc, item, path) &&
           (is_folder(*path) || refuse(doc, item, "%s is not a folder", *path));
}
