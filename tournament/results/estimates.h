/* The ratings and intervals that a tally gives. */
#ifndef TOURNAMENT_RESULTS_ESTIMATES_H
#define TOURNAMENT_RESULTS_ESTIMATES_H

#include "tournament/results/tally.h"
#include "tournament/stats/interval.h"
#include "tournament/util/error.h"

/* It points into itself, so it cannot be copied. */
typedef struct estimates {
    int64_t *wins;
    ratings fit;
    intervals spread;
} estimates;

/* Free it even on failure. */
bool estimates_init(estimates *found, const tally *sums, error *err);
void estimates_free(estimates *found);

#endif
