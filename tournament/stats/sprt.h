/* The sequential probability ratio test between two Elo differences or two mean scores, counted in
 * boards. */
#ifndef TOURNAMENT_STATS_SPRT_H
#define TOURNAMENT_STATS_SPRT_H

#include <stdint.h>

/* What a lead of so many Elo stands for. */
double sprt_win_rate(double elo);

/* The log likelihood ratio of elo1 to elo0, from the boards lost, tied and won. */
double sprt_llr(const int64_t counts[3], double elo0, double elo1);

/* The same for score1 to score0, from the sum and the sum of squares of each board's mean score. */
double sprt_score_llr(int64_t boards, double sum, double squares, double score0, double score1);

/* The test fails at or below the lower bound, and passes at or above the upper one. `alpha` is the
 * chance of a false pass, and `beta` that of a false fail. */
double sprt_lower(double alpha, double beta);
double sprt_upper(double alpha, double beta);

/* Wald's approximation for a ratio that moves by `drift` a board, with that variance. */
typedef struct SprtOutlook {
    double pass_chance, boards;
} SprtOutlook;

SprtOutlook sprt_outlook(double drift, double variance, double lower, double upper);

#endif
