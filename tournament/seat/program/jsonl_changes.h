/* A filter between a game's description of a view and the JSON of a request. It drops the plain
 * values that the table's last request had too, and turns `history` into `new`: the entries not
 * sent yet, each as a list of its values. Other lists always pass, so a bot may change its copy. */
#ifndef TOURNAMENT_SEAT_PROGRAM_JSONL_CHANGES_H
#define TOURNAMENT_SEAT_PROGRAM_JSONL_CHANGES_H

#include "tournament/util/json_writer.h"

/* What a bot has been told of one table. All zero is nothing. */
typedef struct table_memory {
    buffer fields; /* the JSON of each plain field in turn, each followed by a 0 */
    uint32_t history_entries;
    uint16_t round;
    uint8_t redeals;
} table_memory;

typedef struct change_filter {
    field_writer fields; /* describe the view into this */
    json_writer *json;
    table_memory *told;
    buffer *current;    /* becomes told->fields */
    size_t told_at;     /* the next field to compare with */
    size_t field_start; /* in json->out */
    unsigned depth;     /* 0 between the request's own fields */
    uint32_t entries;   /* of the history, so far */
    bool in_history;
} change_filter;

/* `json` must be inside an object that has a field already. `spare` is working space. */
change_filter change_filter_begin(json_writer *json, table_memory *told, buffer *spare);
void change_filter_end(change_filter *filter);

#endif
