#include "tournament/results/estimates.h"

#include <stdlib.h>

static const double VIRTUAL_DRAWS = 1;

bool estimates_init(estimates *found, const tally *sums, error *err) {
    const size_t n = sums->bot_count;
    *found = (estimates){.wins = allocate(n * n, sizeof(int64_t))};
    for (size_t i = 0; i < sums->pairing_count; i++) {
        const pairing pair = sums->pairs[i];
        const int64_t *boards = sums->pairings[i].boards;
        found->wins[pair.a * n + pair.b] = 2 * boards[2] + boards[1];
        found->wins[pair.b * n + pair.a] = 2 * boards[0] + boards[1];
    }
    if (!ratings_fit(&found->fit, n, found->wins, VIRTUAL_DRAWS)) {
        return fail_system(err, "the ratings do not converge");
    }
    intervals_init(&found->spread, &found->fit, sums->deals, sums->win_products);
    return true;
}

void estimates_free(estimates *found) {
    intervals_free(&found->spread);
    ratings_free(&found->fit);
    free(found->wins);
}
