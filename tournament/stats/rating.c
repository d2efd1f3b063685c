#include "tournament/stats/rating.h"

#include "tournament/stats/matrix.h"
#include "tournament/util/memory.h"

#include <stdlib.h>

enum { MAX_ITERATIONS = 200, MAX_HALVINGS = 100 };
/* The error left after a step is about its square. Much less would be lost in the rounding of a
 * billion deals. */
static const double SETTLED_STEP = 1e-5;
static const double ROUNDING_SLACK = 1 + 1e-12;

/* ---- Who is linked to whom */

typedef bool link_test(const ratings *fit, size_t from, size_t to);

static bool beat(const ratings *fit, size_t from, size_t to) {
    return fit->wins[from * fit->count + to] > 0;
}

static bool lost_to(const ratings *fit, size_t from, size_t to) {
    return beat(fit, to, from);
}

static bool met(const ratings *fit, size_t from, size_t to) {
    return beat(fit, from, to) || lost_to(fit, from, to);
}

/* Lists the bots that links lead to from `start`, itself included, and returns how many. */
static size_t reach(const ratings *fit, size_t start, link_test *linked, size_t *found) {
    bool *seen = allocate(fit->count, sizeof *seen);
    size_t count = 0;
    found[count++] = start;
    seen[start] = true;
    for (size_t next = 0; next < count; next++) {
        for (size_t other = 0; other < fit->count; other++) {
            if (!seen[other] && linked(fit, found[next], other)) {
                seen[other] = true;
                found[count++] = other;
            }
        }
    }
    free(seen);
    return count;
}

static void find_components(ratings *fit) {
    size_t *members = allocate(fit->count, sizeof *members);
    bool *placed = allocate(fit->count, sizeof *placed);
    for (size_t first = 0; first < fit->count; first++) {
        if (placed[first]) {
            continue;
        }
        const size_t size = reach(fit, first, met, members);
        for (size_t i = 0; i < size; i++) {
            placed[members[i]] = true;
            fit->component[members[i]] = fit->component_count;
        }
        fit->component_count++;
        fit->prior_limited |=
            reach(fit, first, beat, members) < size || reach(fit, first, lost_to, members) < size;
    }
    free(placed);
    free(members);
}

static void count_opponents(ratings *fit) {
    for (size_t i = 0; i < fit->count; i++) {
        for (size_t j = 0; j < fit->count; j++) {
            fit->opponents[i] += met(fit, i, j);
        }
    }
}

/* ---- Newton's method */

double ratings_virtual_wins(const ratings *fit, size_t i, size_t j) {
    const size_t fewer =
        fit->opponents[i] < fit->opponents[j] ? fit->opponents[i] : fit->opponents[j];
    return met(fit, i, j) ? fit->prior / (2 * (double)fewer) : 0;
}

static double credited_wins(const ratings *fit, size_t i, size_t j) {
    return (double)fit->wins[i * fit->count + j] + ratings_virtual_wins(fit, i, j);
}

static double softplus(double x) {
    return fmax(x, 0) + log1p(exp(-fabs(x)));
}

/* The negative log likelihood at strength + scale * step. */
static double loss_at(const ratings *fit, const double *step, double scale) {
    double loss = 0;
    for (size_t i = 0; i < fit->count; i++) {
        for (size_t j = 0; j < fit->count; j++) {
            if (met(fit, i, j)) {
                const double gap = fit->strength[j] - fit->strength[i];
                loss += credited_wins(fit, i, j) * softplus(gap + scale * (step[j] - step[i]));
            }
        }
    }
    return loss;
}

static void remove_means(const ratings *fit, double *values) {
    for (size_t component = 0; component < fit->component_count; component++) {
        double sum = 0, size = 0;
        for (size_t i = 0; i < fit->count; i++) {
            if (fit->component[i] == component) {
                sum += values[i];
                size++;
            }
        }
        for (size_t i = 0; i < fit->count; i++) {
            values[i] -= fit->component[i] == component ? sum / size : 0;
        }
    }
}

static bool newton_step(ratings *fit, double *step) {
    const size_t n = fit->count;
    /* Shifting a whole component changes nothing, so that direction gets a curvature of its own. */
    for (size_t i = 0; i < n; i++) {
        step[i] = 0;
        for (size_t j = 0; j < n; j++) {
            fit->curvature[i * n + j] = fit->component[i] == fit->component[j] ? 1 / (double)n : 0;
        }
    }
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i + 1; j < n; j++) {
            if (!met(fit, i, j)) {
                continue;
            }
            const double gap = fit->strength[i] - fit->strength[j];
            const double win = 1 / (1 + exp(-gap)), loss = 1 / (1 + exp(gap));
            const double won = credited_wins(fit, i, j), lost = credited_wins(fit, j, i);
            const double surprise = won * loss - lost * win;
            step[i] += surprise;
            step[j] -= surprise;
            matrix_add_edge(fit->curvature, n, i, j, (won + lost) * win * loss);
        }
    }
    if (!matrix_factor(fit->curvature, n)) {
        return false;
    }
    matrix_solve(fit->curvature, n, step);
    remove_means(fit, step);
    return true;
}

/* A full step overshoots where some bots never lose. */
static double safe_scale(const ratings *fit, const double *step) {
    const double allowed = loss_at(fit, step, 0) * ROUNDING_SLACK;
    double scale = 1;
    for (int i = 0; i < MAX_HALVINGS && loss_at(fit, step, scale) > allowed; i++) {
        scale /= 2;
    }
    return scale;
}

static bool minimise_loss(ratings *fit) {
    double *step = allocate(fit->count, sizeof *step);
    bool settled = false;
    for (int round = 0; round < MAX_ITERATIONS && !settled && newton_step(fit, step); round++) {
        settled = true;
        for (size_t i = 0; i < fit->count; i++) {
            settled &= fabs(step[i]) < SETTLED_STEP;
        }
        const double scale = settled ? 1 : safe_scale(fit, step);
        for (size_t i = 0; i < fit->count; i++) {
            fit->strength[i] += scale * step[i];
        }
    }
    settled = settled && newton_step(fit, step); /* for the curvature at the optimum itself */
    free(step);
    return settled;
}

bool ratings_fit(ratings *fit, size_t count, const int64_t *wins, double prior) {
    *fit = (ratings){
        .count = count,
        .wins = wins,
        .prior = prior,
        .opponents = allocate(count, sizeof(size_t)),
        .component = allocate(count, sizeof(size_t)),
        .strength = allocate(count, sizeof(double)),
        .curvature = allocate(count * count, sizeof(double)),
    };
    count_opponents(fit);
    find_components(fit);
    return minimise_loss(fit);
}

void ratings_free(ratings *fit) {
    free(fit->opponents);
    free(fit->component);
    free(fit->strength);
    free(fit->curvature);
}

double ratings_elo(const ratings *fit, size_t bot) {
    return fit->opponents[bot] ? ELO_PER_LOG_ODDS * fit->strength[bot] : NAN;
}

double ratings_difference(const ratings *fit, size_t i, size_t j) {
    return fit->component[i] == fit->component[j] ? ratings_elo(fit, i) - ratings_elo(fit, j) : NAN;
}
