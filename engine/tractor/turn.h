/* One seat's decision. The referee and the bots' helpers judge it with the same code. */
#ifndef ENGINE_TRACTOR_TURN_H
#define ENGINE_TRACTOR_TURN_H

#include "engine/tractor/follow.h"

#include <leitai/bot.h>

typedef struct seat_turn {
    const leitai_view *table; /* only its public fields are read */
    const leitai_move *history;
    leitai_cards hand;
    card_order order;
} seat_turn;

static inline card_order table_order(const leitai_view *table) {
    return card_order_of(table->rules, table->trump, table->level);
}

static inline seat_turn turn_of_view(const leitai_view *view) {
    return (seat_turn){view, view->history, view->hand, table_order(view)};
}

/* In play. */
static inline bool is_to_lead(const leitai_view *table) {
    return table->trick_start == table->history_len;
}

static inline bool has_duty(const leitai_view *table) {
    return table->phase == LEITAI_BURY || (table->phase == LEITAI_PLAY && !is_to_lead(table));
}

static inline lead_form turn_lead(const seat_turn *turn) {
    return lead_form_of(&turn->order, &turn->history[turn->table->trick_start]);
}

/* Only if `has_duty`. */
static inline play_duty turn_duty(const seat_turn *turn) {
    if (turn->table->phase == LEITAI_BURY) {
        return burial_duty(turn->hand);
    }
    const lead_form lead = turn_lead(turn);
    return tractor_follow_duty(turn->table->rules, &turn->order, &lead, turn->hand);
}

static inline leitai_move turn_move(const seat_turn *turn, leitai_cards cards) {
    return (leitai_move){.cards = cards, .phase = turn->table->phase, .seat = turn->table->seat};
}

/* If the cards are a legal move, writes it in full. */
refusal tractor_check(const seat_turn *turn, leitai_cards cards, leitai_move *move);
bool tractor_only_move(const seat_turn *turn, leitai_move *move);
/* Whether a legal play would be the best of the trick so far. */
bool tractor_wins(const seat_turn *turn, leitai_cards cards);

#endif
