#include "engine/doudizhu/sim.h"

#include "engine/doudizhu/score.h"
#include "engine/random.h"

#include <string.h>

static const ddz_state *state_of(const leitai_sim *sim) {
    return (const void *)sim;
}

static void resume(leitai_sim *sim, const leitai_view *view, const uint64_t hands[DDZ_SEATS]) {
    ddz_state *game = (void *)sim;
    ddz_begin(game, view->rules, hands);
    if (view->phase != LEITAI_BID) {
        game->kitty = view->kitty.a;
    }
    game->table = *view;
    game->table.history = NULL;
    game->table.hand.a = 0;
    game->table.unseen.a = 0;
    if (view->history_len > 0) {
        /* The view may be one of this very sim. */
        memmove(game->history, view->history, view->history_len * sizeof *view->history);
    }
}

void ddz_sim_deal(leitai_sim *sim, const leitai_view *view, uint64_t *rng) {
    uint64_t hands[DDZ_SEATS] = {0};
    uint64_t hidden = view->unseen.a;
    hands[view->seat] = view->hand.a;
    if (view->phase != LEITAI_BID && view->seat != view->dealer) {
        hands[view->dealer] = ddz_without(view->kitty.a, view->played[view->dealer].a);
        hidden -= hands[view->dealer];
    }
    uint8_t ranks[DDZ_PACK_SIZE];
    uint32_t left = 0;
    for (; hidden && left < DDZ_PACK_SIZE; hidden -= ddz_card(ddz_lowest(hidden))) {
        ranks[left++] = (uint8_t)ddz_lowest(hidden);
    }
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        for (unsigned held = ddz_size(hands[seat]); held < view->cards_left[seat] && left; held++) {
            const uint32_t drawn = random_below(rng, left);
            hands[seat] += ddz_card(ranks[drawn]);
            ranks[drawn] = ranks[--left];
        }
    }
    resume(sim, view, hands);
}

int ddz_sim_set(leitai_sim *sim, const leitai_view *view, const leitai_cards *hands) {
    uint64_t chosen[DDZ_SEATS];
    uint64_t left = view->hand.a + view->unseen.a;
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        chosen[seat] = hands[seat].a;
        if (hands[seat].b || !ddz_holds(left, chosen[seat]) ||
            ddz_size(chosen[seat]) != view->cards_left[seat]) {
            return 1;
        }
        left -= chosen[seat];
    }
    resume(sim, view, chosen);
    return 0;
}

leitai_cards ddz_sim_hand(const leitai_sim *sim, uint32_t seat) {
    return ddz_public(seat < DDZ_SEATS ? state_of(sim)->hands[seat] : 0);
}

int ddz_sim_view(const leitai_sim *sim, leitai_view *out) {
    if (state_of(sim)->over) {
        return 0;
    }
    leitai_view view;
    ddz_view(state_of(sim), &view);
    view.size = out->size < sizeof view ? out->size : (uint32_t)sizeof view;
    memcpy(out, &view, view.size);
    return 1;
}

int ddz_sim_play(leitai_sim *sim, const leitai_move *move) {
    return ddz_play(sim, move);
}

int32_t ddz_sim_score(const leitai_sim *sim, uint32_t seat) {
    const ddz_state *game = state_of(sim);
    const int32_t score = game->over ? ddz_result_of(game).score : 0;
    return seat == game->table.dealer ? score : -score;
}

int32_t ddz_sim_points(const leitai_sim *sim) {
    return state_of(sim)->table.points;
}
