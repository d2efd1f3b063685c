/* Judges a line of games.jsonl again, trusting none of it. */
#ifndef TOURNAMENT_INSPECT_RECORD_JUDGE_H
#define TOURNAMENT_INSPECT_RECORD_JUDGE_H

#include "tournament/inspect/game_walk.h"

#include <cJSON.h>

/* Which game a record says that it is. */
typedef struct record_label {
    uint64_t deal;
    unsigned leg;
    const char *a, *b; /* in name order; they belong to the record */
} record_label;

bool record_label_read(const cJSON *record, record_label *label, error *err);

typedef struct judged_game {
    game_log log;
    seat_outcomes seats;
} judged_game;

/* Plays the record's moves, and fails with STATUS_FAILED unless they are legal and give that very
 * record. With `cards` NULL, the record's own cards are dealt. It does no I/O, and takes any JSON.
 * Free `judged->log` even on failure. */
bool record_judge(const game_ops *game, const leitai_rules *rules, const shuffler *cards,
                  const cJSON *record, judged_game *judged, error *err);

/* The context in which bots a and b play a leg. */
record_context record_context_for(const game_ops *game, const leitai_rules *rules,
                                  const shuffler *cards, const record_label *label);

#endif
