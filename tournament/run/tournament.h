/* A whole tournament, from an open session to its result files. */
#ifndef TOURNAMENT_RUN_TOURNAMENT_H
#define TOURNAMENT_RUN_TOURNAMENT_H

#include "tournament/run/session.h"

typedef struct tournament_outcome {
    bool finished;
    int64_t faults;
    uint64_t digest; /* the first half of the last game's */
} tournament_outcome;

/* Plays each game in turn and writes its results, even after a stop signal or at the deadline. */
bool tournament_play(session *self, tournament_outcome *outcome, error *err);

#endif
