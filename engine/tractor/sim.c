#include "engine/tractor/sim.h"

#include "engine/random.h"
#include "engine/tractor/declare.h"
#include "engine/tractor/sample.h"

#include <string.h>

/* Shuffles the cards still to come into the end of the pack. */
static void stack_rest(tractor_state *state, leitai_cards rest, uint64_t *rng) {
    uint8_t *pack = state->pack + state->dealt;
    for (uint32_t count = 0; rest.a; count++) {
        const unsigned face = first_bit(rest.a);
        const uint32_t place = random_below(rng, count + 1);
        pack[count] = (uint8_t)face;
        pack[count] = pack[place];
        pack[place] = (uint8_t)face;
        rest = leitai_tractor_remove(rest, leitai_tractor_card(face));
    }
}

/* A view does not show passes, but turns go round in order. The last seat's answer to the last card
 * looks like its turn in the closing round, and is taken to be the former. */
static int8_t closing_passes(const tractor_state *state) {
    const leitai_view *table = &state->table;
    if (state->dealt < DEALT_SIZE) {
        return -1;
    }
    const leitai_move *last = table->history_len ? &state->history[table->history_len - 1] : NULL;
    if (last && last->rank == DEALT_SIZE) {
        return (int8_t)((table->seat + SEATS - 1 - last->seat) % SEATS);
    }
    return (int8_t)((table->seat + SEATS + 1 - state->first_seat) % SEATS - 1);
}

/* `rest` is what no seat holds: the undealt cards, or a burial that the view does not show. */
static void build(tractor_state *state, const leitai_view *view, const leitai_cards *hands,
                  leitai_cards rest, uint64_t *rng) {
    tractor_clear(state);
    leitai_view *table = &state->table;
    *table = *view;
    table->size = sizeof *table;
    table->history = NULL;
    table->hand = table->kitty = NO_CARDS;
    table->unseen = WHOLE_PACK;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        state->hands[seat] = hands[seat];
        table->unseen = leitai_tractor_remove(table->unseen, view->played[seat]);
    }
    if (view->history_len) {
        memcpy(state->history, view->history, view->history_len * sizeof *view->history);
    }
    state->captured = view->points;
    if (view->phase == LEITAI_DECLARE) {
        state->first_seat = view->dealer == LEITAI_NONE ? 0 : view->dealer;
        state->dealt = (uint8_t)cards_dealt(view);
        state->passes = closing_passes(state);
        stack_rest(state, rest, rng);
        return;
    }
    state->order = table_order(view);
    state->kitty = view->seat == view->dealer ? view->kitty : rest;
    if (!is_to_lead(view)) {
        const lead_form lead = lead_form_of(&state->order, &view->history[view->trick_start]);
        state->best_power =
            (uint8_t)play_power(&state->order, &lead, view->history[view->to_beat].cards);
    }
}

/* False if the hands cannot be drawn from the view's cards. */
static bool cards_left_over(const leitai_view *view, const leitai_cards *hands,
                            leitai_cards *rest) {
    bool possible = true;
    *rest = leitai_tractor_add(view->unseen, view->hand);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        possible &= holds(*rest, hands[seat]) && card_count(hands[seat]) == view->cards_left[seat];
        *rest = leitai_tractor_remove(*rest, hands[seat]);
    }
    return possible;
}

void tractor_sim_deal(tractor_state *state, const leitai_view *view, uint64_t *rng) {
    leitai_cards hands[SEATS] = {{0}};
    leitai_cards rest;
    tractor_sample_hands(view, rng, hands);
    cards_left_over(view, hands, &rest);
    build(state, view, hands, rest, rng);
}

bool tractor_sim_set(tractor_state *state, const leitai_view *view, const leitai_cards *hands) {
    leitai_cards rest;
    uint64_t rng = 0;
    if (!cards_left_over(view, hands, &rest)) {
        return false;
    }
    build(state, view, hands, rest, &rng);
    return true;
}
