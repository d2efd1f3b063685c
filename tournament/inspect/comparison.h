/* Plays two bots on the same deals against one opponent, and keeps the games that cost most. */
#ifndef TOURNAMENT_INSPECT_COMPARISON_H
#define TOURNAMENT_INSPECT_COMPARISON_H

#include "tournament/inspect/parting.h"
#include "tournament/run/blocks.h"
#include "tournament/run/job.h"

enum { OLD, NEW };

typedef struct finding {
    unsigned leg;
    int32_t score[2]; /* old, new */
    game_log games[2];
} finding;

typedef struct comparison {
    venue place;
    const contestant *bots[2], *opponent;
    size_t top; /* how many findings to keep */

    int64_t games;           /* by each of the two bots */
    int64_t parted;          /* games in which one of them chose otherwise than the other */
    int64_t worse, better;   /* those of them whose score changed */
    int64_t opponent_parted; /* games in which the opponent was the first to choose otherwise */
    int64_t score_change;    /* over all games, new less old */
    int64_t wins[2], faulted[2];
    finding *findings; /* costliest first, then in order of deal and leg */
    size_t finding_count;
} comparison;

/* Set the first four fields, and zero the rest. A stop signal ends it early, with what it has. */
bool comparison_play(comparison *study, const blocks *cuts, unsigned workers, error *err);
/* In leg 0 the old or new bot has the lone seat, or seats 0 and 2. */
record_context comparison_context(const comparison *study, unsigned version, unsigned leg);
void comparison_free(comparison *study);

#endif
