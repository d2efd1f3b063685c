/* What a lead asks of the other three plays, and which of them wins. */
#ifndef ENGINE_TRACTOR_TRICK_H
#define ENGINE_TRACTOR_TRICK_H

#include "engine/tractor/runs.h"

typedef struct lead_form {
    uint64_t group;
    unsigned size;
    unsigned pairs; /* those inside tractors included */
    bool thrown;
    run_list tractors;
} lead_form;

/* `lead` has been classified. */
static inline lead_form lead_form_of(const card_order *order, const leitai_move *lead) {
    const uint64_t group = group_of(order, lead->cards.a);
    const unsigned length = lead->length;
    if (lead->shape == LEITAI_THROW) {
        return (lead_form){group, card_count(lead->cards), face_count(lead->cards.b), true,
                           length > 1 ? tractor_lengths(order, lead->cards.b) : 0};
    }
    return (lead_form){group, 2 * length + !length, length, false, length > 1 ? length : 0};
}

/* A play takes the trick over if its power is the greatest so far. 0 if it does not compete. */
static inline unsigned play_power(const card_order *order, const lead_form *lead,
                                  leitai_cards play) {
    enum { TRUMP_BONUS = 16 };
    const bool trumps = !(play.a & ~order->trumps);
    const bool competes = trumps | !(play.a & ~lead->group);
    int value = -1;
    if (lead->size == 1) {
        value = order->height[first_bit(play.a)];
    } else if (!lead->pairs) {
        value = (int)top_height(order, play.a);
    } else if (competes && face_count(play.b) >= lead->pairs) {
        value = lead->tractors ? tractor_best_fit(order, play.b, lead->tractors)
                               : (int)top_height(order, play.b);
    }
    return (competes & (value >= 0)) ? (unsigned)value + 1 + (trumps ? TRUMP_BONUS : 0) : 0;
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
