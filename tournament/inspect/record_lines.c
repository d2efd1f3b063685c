#include "tournament/inspect/record_lines.h"

#include "tournament/util/file.h"
#include "tournament/util/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool record_lines_open(record_lines *lines, const char *folder, error *err) {
    *lines = (record_lines){.path = path_join(folder, "games.jsonl")};
    lines->file = fopen(lines->path, "re");
    return lines->file || fail_input(err, "cannot read %s: %s", lines->path, strerror(errno));
}

bool record_lines_next(record_lines *lines) {
    ssize_t size = 0;
    while ((size = getline(&lines->text, &lines->capacity, lines->file)) > 0) {
        lines->size = (size_t)size;
        lines->number++;
        if (strspn(lines->text, " \t\r\n") < lines->size) {
            return true;
        }
    }
    return false;
}

cJSON *record_lines_parse(const record_lines *lines, error *err) {
    cJSON *record = json_parse(lines->text, lines->size, err);
    if (!record) {
        const error cause = *err;
        const char *column = strstr(cause.message, "column");
        error_set(err, STATUS_BAD_INPUT, "%s, line %llu is damaged: %s", lines->path, lines->number,
                  column ? column : cause.message);
    }
    return record;
}

bool record_lines_blame(const record_lines *lines, error *err) {
    return fail_at(err, "%s, line %llu", lines->path, lines->number);
}

bool record_lines_sound(const record_lines *lines, error *err) {
    return !ferror(lines->file) ||
           fail_input(err, "cannot read %s beyond line %llu", lines->path, lines->number);
}

void record_lines_close(record_lines *lines) {
    if (lines->file) {
        fclose(lines->file);
    }
    free(lines->text);
    free(lines->path);
}
