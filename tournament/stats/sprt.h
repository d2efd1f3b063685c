/* The sequential probability ratio test between two Elo differences, counted in boards. */
#ifndef TOURNAMENT_STATS_SPRT_H
#define TOURNAMENT_STATS_SPRT_H

#include <stdint.h>

/* The log likelihood ratio of elo1 to elo0, from the boards lost, tied and won. */
double sprt_llr(const int64_t counts[3], double elo0, double elo1);

/* The test fails at or below the lower bound, and passes at or above the upper one. `alpha` is the
 * chance of a false pass, and `beta` that of a false fail. */
double sprt_lower(double alpha, double beta);
double sprt_upper(double alpha, double beta);

#endif
