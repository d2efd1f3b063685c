#include "tournament/stats/sprt.h"

#include <math.h>

/* An outcome not yet seen must stay possible, or clones and sweeps would have no likelihood. */
static const double UNSEEN_COUNT = 0.001;

/* The likeliest distribution with the hypothesised mean gives outcome k the weight
 * count[k] / (1 + lambda * gap[k]), where the weighted gaps sum to zero. With three outcomes that
 * is a quadratic in lambda, and the root that keeps every weight positive is the one at which it
 * falls. */
static double tilt(const double count[3], const double gap[3]) {
    const double a = (count[0] + count[1] + count[2]) * gap[0] * gap[1] * gap[2];
    double b = 0, c = 0;
    for (int k = 0; k < 3; k++) {
        b += count[k] * gap[k] * (gap[(k + 1) % 3] + gap[(k + 2) % 3]);
        c += count[k] * gap[k];
    }
    const double root = sqrt(fmax(b * b - 4 * a * c, 0));
    return b <= 0 ? 2 * c / (root - b) : -(root + b) / (2 * a); /* neither form cancels */
}

double sprt_win_rate(double elo) {
    return 1 / (1 + exp(-elo * (M_LN10 / 400)));
}

/* The log likelihood that is lost by supposing this Elo difference. */
static double misfit(const double count[3], double elo) {
    const double mean = sprt_win_rate(elo);
    const double gap[3] = {-mean, 0.5 - mean, 1 - mean};
    const double lambda = tilt(count, gap);
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        sum += count[k] * log1p(lambda * gap[k]);
    }
    return sum;
}

double sprt_llr(const int64_t counts[3], double elo0, double elo1) {
    double count[3];
    for (int k = 0; k < 3; k++) {
        count[k] = counts[k] ? (double)counts[k] : UNSEEN_COUNT;
    }
    return misfit(count, elo0) - misfit(count, elo1);
}

static double squared_distance(int64_t boards, double sum, double squares, double mean) {
    const double prior = 8; /* without it, a run of tied boards would decide at once */
    return squares - 2 * mean * sum + (double)boards * mean * mean + prior;
}

double sprt_score_llr(int64_t boards, double sum, double squares, double score0, double score1) {
    return (double)boards / 2 *
           log(squared_distance(boards, sum, squares, score0) /
               squared_distance(boards, sum, squares, score1));
}

double sprt_lower(double alpha, double beta) {
    return log(beta / (1 - alpha));
}

double sprt_upper(double alpha, double beta) {
    return log((1 - beta) / alpha);
}

SprtOutlook sprt_outlook(double drift, double variance, double lower, double upper) {
    const double slope = fmax(-30, fmin(30, -2 * drift / variance));
    if (fabs(slope) < 1e-6) {
        return (SprtOutlook){-lower / (upper - lower), -lower * upper / variance};
    }
    const double pass = -expm1(slope * lower) / (exp(slope * upper) - exp(slope * lower));
    return (SprtOutlook){pass, (pass * upper + (1 - pass) * lower) / drift};
}
