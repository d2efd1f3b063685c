/* 95% intervals that take a whole deal as one observation, since all its games share their luck.
 * Each figure is NAN where it cannot be known. */
#ifndef TOURNAMENT_STATS_INTERVAL_H
#define TOURNAMENT_STATS_INTERVAL_H

#include "tournament/stats/rating.h"

enum { MIN_DEALS_FOR_INTERVALS = 6, MIN_DEALS_TO_TRUST = 30 };

typedef struct intervals {
    const ratings *fit; /* borrowed */
    int64_t deals;
    double *covariance; /* of the strengths */
} intervals;

/* `win_products[i * count + j]`, for i <= j, sums i's wins times j's over the deals. */
void intervals_init(intervals *spread, const ratings *fit, int64_t deals,
                    const int64_t *win_products);
void intervals_free(intervals *spread);

/* Half-widths in Elo, of ratings_elo and of ratings_difference. */
double interval_of_elo(const intervals *spread, size_t bot);
double interval_of_difference(const intervals *spread, size_t i, size_t j);
/* The likelihood that i is stronger than j. */
double superiority(const intervals *spread, size_t i, size_t j);

/* The half-width of a mean score per game, from each deal's total score. */
double interval_of_score(int64_t deals, int64_t games_per_deal, int64_t sum, __int128_t squares);

#endif
