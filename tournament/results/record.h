/* A game as a line of games.jsonl. */
#ifndef TOURNAMENT_RESULTS_RECORD_H
#define TOURNAMENT_RESULTS_RECORD_H

#include "tournament/results/game_log.h"
#include "tournament/util/error.h"

typedef struct record_context {
    const game_ops *game;
    const leitai_rules *rules;
    const shuffler *cards;
    unsigned leg;
    const char *names[2][MAX_SEATS]; /* by side and seat */
} record_context;

/* Plays the log through the engine and appends the line. Fails if it is not a whole legal game. */
bool record_write(const record_context *context, const game_log *log, buffer *out, error *err);

#endif
