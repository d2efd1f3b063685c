#include "tournament/stats/interval.h"

#include "tournament/stats/matrix.h"
#include "tournament/util/memory.h"

#include <stdlib.h>

/* Student's t at 97.5%, by its expansion in the degrees of freedom. */
static double quantile(int64_t deals) {
    const double freedom = (double)(deals - 1);
    return 1.959964 + 2.372 / freedom + 2.823 / (freedom * freedom);
}

/* The covariance of two sums over the deals. The subtraction is exact, as it nearly cancels. */
static double covariance_of_sums(int64_t deals, __int128_t products, int64_t x, int64_t y) {
    return (double)(deals * products - (__int128_t)x * y) / (double)(deals - 1);
}

static void fill_win_covariance(const intervals *spread, const int64_t *win_products) {
    const size_t n = spread->fit->count;
    int64_t *totals = allocate(n, sizeof *totals);
    for (size_t cell = 0; cell < n * n; cell++) {
        totals[cell / n] += spread->fit->wins[cell];
    }
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i; j < n; j++) {
            spread->covariance[i * n + j] = spread->covariance[j * n + i] =
                covariance_of_sums(spread->deals, win_products[i * n + j], totals[i], totals[j]);
        }
    }
    /* The prior's own variance keeps clones and sweeps from an interval of no width. */
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i + 1; j < n; j++) {
            matrix_add_edge(spread->covariance, n, i, j,
                            2 * ratings_virtual_wins(spread->fit, i, j));
        }
    }
    free(totals);
}

static void divide_rows_by_curvature(const intervals *spread) {
    const size_t n = spread->fit->count;
    for (size_t row = 0; row < n; row++) {
        matrix_solve(spread->fit->curvature, n, &spread->covariance[row * n]);
    }
}

/* The sandwich estimator: the covariance of the wins, between two inverses of the curvature. */
void intervals_init(intervals *spread, const ratings *fit, int64_t deals,
                    const int64_t *win_products) {
    *spread = (intervals){.fit = fit, .deals = deals};
    if (deals < MIN_DEALS_FOR_INTERVALS) {
        return;
    }
    spread->covariance = allocate(fit->count * fit->count, sizeof(double));
    fill_win_covariance(spread, win_products);
    divide_rows_by_curvature(spread);
    matrix_transpose(spread->covariance, fit->count);
    divide_rows_by_curvature(spread);
}

void intervals_free(intervals *spread) {
    free(spread->covariance);
}

static double covariance_at(const intervals *spread, size_t i, size_t j) {
    const bool known = spread->covariance && !isnan(ratings_difference(spread->fit, i, j));
    return known ? spread->covariance[i * spread->fit->count + j] : NAN;
}

static double deviation_of_difference(const intervals *spread, size_t i, size_t j) {
    const double variance =
        covariance_at(spread, i, i) + covariance_at(spread, j, j) - 2 * covariance_at(spread, i, j);
    return ELO_PER_LOG_ODDS * sqrt(variance);
}

double interval_of_elo(const intervals *spread, size_t bot) {
    return quantile(spread->deals) * ELO_PER_LOG_ODDS * sqrt(covariance_at(spread, bot, bot));
}

double interval_of_difference(const intervals *spread, size_t i, size_t j) {
    return quantile(spread->deals) * deviation_of_difference(spread, i, j);
}

double superiority(const intervals *spread, size_t i, size_t j) {
    const double deviation = deviation_of_difference(spread, i, j);
    if (deviation == 0) {
        return 0.5;
    }
    return 0.5 * erfc(-ratings_difference(spread->fit, i, j) / (deviation * M_SQRT2));
}

double interval_of_score(int64_t deals, int64_t games_per_deal, int64_t sum, __int128_t squares) {
    if (deals < MIN_DEALS_FOR_INTERVALS || games_per_deal == 0) {
        return NAN;
    }
    const double deviation = sqrt(covariance_of_sums(deals, squares, sum, sum));
    return quantile(deals) * deviation / (double)(deals * games_per_deal);
}
