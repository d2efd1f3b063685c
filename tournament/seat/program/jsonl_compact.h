/* A filter between a game's description of a view and the JSON of a compact request. Parsing costs
 * a bot by the value, so it drops values that the table's last request had too, joins each list
 * into one string, and cuts `history` down to `new`: the entries not sent yet. */
#ifndef TOURNAMENT_SEAT_PROGRAM_JSONL_COMPACT_H
#define TOURNAMENT_SEAT_PROGRAM_JSONL_COMPACT_H

#include "tournament/util/json_writer.h"

/* What a bot has been told of one table. All zero is nothing. */
typedef struct table_memory {
    buffer values; /* each plain field's key, as a pointer, and then its JSON or text with a 0 */
    uint32_t history_entries;
    uint16_t round;
    uint8_t redeals;
} table_memory;

/* Starts as zero, and serves any number of requests. */
typedef struct compact_filter {
    field_writer fields;
    json_writer *json;
    table_memory *told;
    size_t told_at; /* the next value to compare with */
    buffer values;  /* these become told->values */

    const char *list_key; /* NULL outside a list */
    buffer list;
    char separator; /* due before the next item, or 0 */
    uint32_t entries;
    bool in_entry;
} compact_filter;

/* Returns where to describe the view, with keys that are constants. `json` must be in an object. */
field_writer *compact_filter_begin(compact_filter *filter, json_writer *json, table_memory *told);
void compact_filter_end(compact_filter *filter);
void compact_filter_free(compact_filter *filter);

#endif
