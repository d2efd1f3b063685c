/* Declares a trump that suits this hand by enough more than what would be trump otherwise. */
#include "tractor.h"
#include "tractor_table.h"

/* All in cards of trump length, tuned in self-play. */
static const struct {
    float pair;                  /* a pair's worth beyond its two cards */
    float open_early, open_late; /* the fit needed to open, at the first card and at the last */
    float over_opponent, over_partner;            /* the gain in fit needed to overcall */
    float reinforce;                              /* the fit needed to show the pair */
    float no_trump_attacking, no_trump_defending; /* no trump's fit for an average hand */
    float no_trump_per_card; /* and for each joker or level card more than average */
} margins = {
    .pair = 0.3f,
    .open_early = 1.4f,
    .open_late = 0,
    .over_opponent = -0.8f,
    .over_partner = 2,
    .reinforce = 0,
    .no_trump_attacking = 0.7f,
    .no_trump_defending = -0.7f,
    .no_trump_per_card = 0.6f,
};

/* How much better than an average hand of its size this one is under that trump. */
static float fit(const leitai_view *view, unsigned trump) {
    const uint64_t always = leitai_tractor_group_faces(LEITAI_TRUMPS, LEITAI_NO_TRUMP, view->level);
    const float size = (float)leitai_tractor_size(view->hand);
    const float fixed = (float)count_among(view->hand, always);
    if (trump == LEITAI_NO_TRUMP) {
        const bool attacks = view->dealer != LEITAI_NONE && !seat_defends(view, view->seat);
        return (attacks ? margins.no_trump_attacking : margins.no_trump_defending) +
               margins.no_trump_per_card * (fixed - size / 9);
    }
    const uint64_t suit = leitai_tractor_group_faces(trump, LEITAI_NO_TRUMP, view->level);
    return (float)count_among(view->hand, suit) - (size - fixed) / 4 +
           margins.pair * (float)count_faces(view->hand.b & suit);
}

/* The fit that a declaration of this trump has to beat. */
static float fit_to_beat(const leitai_view *view, unsigned trump) {
    if (view->history_len == 0) {
        const float dealt = (float)leitai_tractor_size(view->hand) / 25;
        return margins.open_early + (margins.open_late - margins.open_early) * dealt;
    }
    const unsigned owner = view->history[view->history_len - 1].seat;
    if (owner == view->seat && trump == view->trump) {
        return margins.reinforce;
    }
    const bool ours = (owner ^ view->seat) % 2 == 0;
    return fit(view, view->trump) + (ours ? margins.over_partner : margins.over_opponent);
}

leitai_move planner_tractor_declare(const leitai_host *host, const leitai_view *view) {
    const leitai_moves legal = host->moves(view);
    leitai_move best = {0};
    float best_gain = 0;
    for (uint32_t i = 0; i < legal.count; i++) {
        if (!legal.move[i].cards.a) {
            continue;
        }
        const unsigned trump = lowest_bit(legal.move[i].cards.a) / 13; /* jokers give no trump */
        const float gain = fit(view, trump) - fit_to_beat(view, trump);
        if (gain > best_gain) {
            best = legal.move[i];
            best_gain = gain;
        }
    }
    return best;
}
