/* Alpha-beta over every subset of the hand; the host refuses those that are not legal plays. */
#include "tractor_ending.h"

#include "../planner/tractor_table.h"
#include "tractor_world.h"

#include <limits.h>
#include <string.h>

typedef struct subsets {
    leitai_cards cards[1 << ENDING_MAX_CARDS];
    unsigned count;
} subsets;

static void list_subsets(leitai_cards hand, subsets *list) {
    list->cards[0] = (leitai_cards){0};
    list->count = 1;
    for (uint64_t rest = hand.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned before = list->count;
        for (unsigned i = 0; i < before * leitai_tractor_count(hand, face); i++) {
            list->cards[list->count++] =
                leitai_tractor_add(list->cards[i], leitai_tractor_card(face));
        }
    }
}

static int solve(const leitai_host *host, const leitai_sim *sim, int alpha, int beta,
                 uint64_t *nodes) {
    leitai_view view = {.size = sizeof view};
    if (!host->sim_view(sim, &view)) {
        return host->sim_points(sim);
    }
    const bool attacks = !seat_defends(&view, view.seat);
    const bool leads = view.leader == view.seat;
    const unsigned size = leads ? 0 : leitai_tractor_size(view.history[view.trick_start].cards);
    subsets plays;
    list_subsets(view.hand, &plays);
    WORLD_SPACE(next, host);
    for (unsigned i = 1; i < plays.count && alpha < beta; i++) {
        leitai_move move = {.cards = plays.cards[i]};
        if ((!leads && leitai_tractor_size(move.cards) != size) || host->check(&view, &move) != 0) {
            continue;
        }
        memcpy(next, sim, host->sim_size);
        host->sim_play(next, &move);
        ++*nodes;
        const int points = solve(host, next, alpha, beta, nodes);
        alpha = attacks && points > alpha ? points : alpha;
        beta = !attacks && points < beta ? points : beta;
    }
    return attacks ? alpha : beta;
}

int ending_solve(const leitai_host *host, const leitai_sim *sim, uint64_t *nodes) {
    return solve(host, sim, INT_MIN, INT_MAX, nodes);
}
