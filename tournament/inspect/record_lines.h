/* Reads games.jsonl a line at a time. */
#ifndef TOURNAMENT_INSPECT_RECORD_LINES_H
#define TOURNAMENT_INSPECT_RECORD_LINES_H

#include "tournament/util/buffer.h"
#include "tournament/util/error.h"

#include <cJSON.h>
#include <stdio.h>

typedef struct record_lines {
    char *path;
    FILE *file;
    char *text; /* the current line, with its line end */
    size_t size, capacity;
    unsigned long long number; /* from 1 */
} record_lines;

/* Close it even on failure. */
bool record_lines_open(record_lines *lines, const char *folder, error *err);
/* Goes to the next line that is not blank. False at the end. */
bool record_lines_next(record_lines *lines);
/* For cJSON_Delete. NULL if the line is damaged; the message names it. */
cJSON *record_lines_parse(const record_lines *lines, error *err);
/* Puts the file and line in front of the message, and is false. */
bool record_lines_blame(const record_lines *lines, error *err);
/* Fails if the file could not be read to where it was wanted. */
bool record_lines_sound(const record_lines *lines, error *err);
void record_lines_close(record_lines *lines);

#endif
