/* Steps through a logged game, one decision at a time. The log must be a whole legal game. */
#ifndef TOURNAMENT_INSPECT_GAME_WALK_H
#define TOURNAMENT_INSPECT_GAME_WALK_H

#include "tournament/results/record.h"

typedef struct game_walk {
    const game_ops *game;
    const game_log *log;
    void *state;
    size_t offset;

    /* The turn that game_walk_next stopped at, not made yet. */
    int seat;
    bool forfeits; /* else it makes `move` */
    leitai_move move;
} game_walk;

void game_walk_start(game_walk *walk, const record_context *context, const game_log *log);
/* Makes the last turn, and stops at the next that has a choice or a forfeit. False at the end. */
bool game_walk_next(game_walk *walk);
void game_walk_free(game_walk *walk);

/* How the game ended for each seat. */
typedef struct seat_outcomes {
    game_outcome of[MAX_SEATS];
} seat_outcomes;

seat_outcomes seat_outcomes_of(const record_context *context, const game_log *log);

#endif
