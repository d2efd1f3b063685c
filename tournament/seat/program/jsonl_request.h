/* Writes what the referee says on the JSON-lines protocol. Each call replaces `line`. */
#ifndef TOURNAMENT_SEAT_PROGRAM_JSONL_REQUEST_H
#define TOURNAMENT_SEAT_PROGRAM_JSONL_REQUEST_H

#include "tournament/seat/player.h"
#include "tournament/seat/program/jsonl_compact.h"

/* Set `game`, and `compact` once it is known; the rest starts as zero. */
typedef struct jsonl_requests {
    const game_ops *game;
    bool compact;
    buffer line; /* with its LF */
    compact_filter filter;
    table_memory told[MAX_TABLES];
} jsonl_requests;

void jsonl_write_hello(jsonl_requests *requests, const leitai_rules *rules, const cJSON *options);
void jsonl_write_decide(jsonl_requests *requests, const decision *asked);
void jsonl_write_batch(jsonl_requests *requests, decision *const *asked, size_t count);
void jsonl_requests_free(jsonl_requests *requests);

#endif
