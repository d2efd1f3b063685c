/* What a lead asks of the other three plays, and which of them wins. */
#ifndef ENGINE_TRACTOR_TRICK_H
#define ENGINE_TRACTOR_TRICK_H

#include "engine/tractor/runs.h"

typedef struct lead_form {
    uint64_t group;
    uint8_t size;
    uint8_t pairs; /* those inside tractors included */
    bool thrown;
    run_list tractors;
} lead_form;

/* `lead` has been classified. */
static inline lead_form lead_form_of(const card_order *order, const leitai_move *lead) {
    lead_form form = {.group = group_of(order, lead->cards.a), .size = 1};
    if (lead->shape == LEITAI_PAIR) {
        form.size = (uint8_t)(2 * lead->length);
        form.pairs = lead->length;
        form.tractors = (run_list){lead->length > 1, {lead->length}};
    } else if (lead->shape == LEITAI_THROW) {
        form.size = (uint8_t)card_count(lead->cards);
        form.pairs = (uint8_t)face_count(lead->cards.b);
        form.thrown = true;
        if (lead->length > 1) {
            form.tractors = tractor_lengths(order, lead->cards.b);
        }
    }
    return form;
}

/* A play takes the trick over if its power is the greatest so far. 0 if it does not compete. */
static inline unsigned play_power(const card_order *order, const lead_form *lead,
                                  leitai_cards play) {
    enum { TRUMP_BONUS = 16 };
    const bool trumps = !(play.a & ~order->trumps);
    const bool competes = trumps | !(play.a & ~lead->group);
    int value = -1;
    if (!lead->pairs) {
        value = (int)top_height(order, play.a);
    } else if (competes && face_count(play.b) >= lead->pairs) {
        value = lead->tractors.count ? tractor_best_fit(order, play.b, &lead->tractors)
                                     : (int)top_height(order, play.b);
    }
    return competes & (value >= 0) ? (unsigned)value + 1 + (trumps ? TRUMP_BONUS : 0) : 0;
}

/* The index of the winner among four plays, of which the first is a classified lead. */
static inline unsigned trick_winner(const card_order *order, const leitai_move plays[SEATS]) {
    const lead_form lead = lead_form_of(order, plays);
    unsigned winner = 0;
    for (unsigned i = 1; i < SEATS; i++) {
        if (play_power(order, &lead, plays[i].cards) >
            play_power(order, &lead, plays[winner].cards)) {
            winner = i;
        }
    }
    return winner;
}

static inline unsigned trick_points(const leitai_move plays[SEATS]) {
    return card_points(leitai_tractor_add(leitai_tractor_add(plays[0].cards, plays[1].cards),
                                          leitai_tractor_add(plays[2].cards, plays[3].cards)));
}

#endif
