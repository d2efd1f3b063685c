#include "table.h"

uint64_t dz_shown_cards(const dz_table *table) {
    /* Subtracts rank by rank, stopping at 0: a nibble keeps its top bit unless it had too few. */
    const uint64_t difference = (table->kitty | 8 * DZ_ALL_RANKS) - table->played[0];
    return difference & 7 * ((difference >> 3) & DZ_ALL_RANKS);
}

dz_table dz_table_of_deal(const uint64_t hands[DZ_SEATS], uint64_t kitty) {
    dz_table table = {.kitty = kitty};
    for (unsigned seat = 0; seat < DZ_SEATS; seat++) {
        table.plan[seat] = dz_plan_hand(hands[seat]);
        table.left[seat] = (uint8_t)dz_size(hands[seat]);
    }
    return table;
}

static bool is_single_or_pair(const leitai_move *move) {
    return move->shape <= LEITAI_PAIR && move->length == 1;
}

static void note_tells(dz_table *table, const leitai_move *move) {
    uint8_t *tells = table->tells[table->seat];
    const leitai_move *last = &table->last;
    if (move->cards.a == 0) {
        /* Letting a partner's move stand says little. */
        if (is_single_or_pair(last) && (table->seat == 0 || last->seat == 0)) {
            uint8_t *lowest = &tells[DZ_PASSED_SINGLE + last->shape - LEITAI_SINGLE];
            *lowest = *lowest && *lowest <= last->rank ? *lowest : (uint8_t)(last->rank + 1);
        }
    } else if (is_single_or_pair(move)) {
        const unsigned tell = last->cards.a ? DZ_FOLLOWED_SINGLE : DZ_LED_SINGLE;
        tells[tell + move->shape - LEITAI_SINGLE] = (uint8_t)(move->rank + 1);
        tells[DZ_TOPPED] = last->cards.a ? (uint8_t)(last->rank + 1) : tells[DZ_TOPPED];
    } else if (dz_width(move) >= 3 && dz_exactly(move->cards.a, 1)) {
        tells[DZ_KICKER] = (uint8_t)(dz_highest(dz_exactly(move->cards.a, 1)) + 1);
    }
}

/* What every seat sees of a move. */
static void show(dz_table *table, const leitai_move *move) {
    const unsigned seat = table->seat;
    note_tells(table, move);
    table->seat = (uint8_t)dz_next(seat);
    if (move->cards.a) {
        table->played[seat] += move->cards.a;
        table->left[seat] = (uint8_t)(table->left[seat] - dz_size(move->cards.a));
        table->latest[seat] = (uint8_t)(dz_kind(move) * DZ_RANKS + move->rank);
        table->bombs += dz_is_bomb(move);
        table->last = *move;
        table->last.seat = (uint8_t)seat;
    } else if (table->seat == table->last.seat) {
        table->last = (leitai_move){0};
    }
}

static uint8_t position_of(const leitai_view *view, unsigned seat) {
    return (uint8_t)((seat + DZ_SEATS - view->dealer) % DZ_SEATS);
}

dz_table dz_table_before(const leitai_view *view, unsigned turn) {
    dz_table table = {.kitty = view->kitty.a};
    for (unsigned i = 0; i < turn; i++) {
        const leitai_move *move = &view->history[i];
        if (move->phase == LEITAI_PLAY) {
            table.seat = position_of(view, move->seat);
            show(&table, move);
        }
    }
    for (unsigned seat = 0; seat < DZ_SEATS; seat++) {
        uint64_t since = 0;
        for (unsigned i = turn; i < view->history_len; i++) {
            since += view->history[i].seat == seat ? view->history[i].cards.a : 0;
        }
        table.left[position_of(view, seat)] = (uint8_t)(view->cards_left[seat] + dz_size(since));
        table.played[position_of(view, seat)] = view->played[seat].a - since;
    }
    table.seat =
        position_of(view, turn < view->history_len ? view->history[turn].seat : view->seat);
    table.bombs = 0;
    return table;
}

dz_table dz_table_of_view(const leitai_view *view) {
    dz_table table = dz_table_before(view, view->history_len);
    table.plan[table.seat] = dz_plan_hand(view->hand.a);
    return table;
}

dz_plan dz_recall_plan(dz_referee *referee, uint64_t hand) {
    dz_plan *plan = &referee->plans[hand * UINT64_C(0x9e3779b97f4a7c15) >> (64 - DZ_PLAN_BITS)];
    if (plan->hand != hand) {
        *plan = dz_plan_hand(hand);
        referee->effort += dz_size(hand) > 10;
    }
    return *plan;
}

leitai_moves dz_legal_moves(dz_referee *referee, uint64_t hand, const leitai_move *last) {
    leitai_view *view = &referee->view;
    view->phase = LEITAI_PLAY;
    view->hand.a = hand;
    view->history = last;
    view->history_len = last->cards.a != 0;
    view->trick_start = 0;
    view->to_beat = 0;
    return referee->host->moves(view);
}

void dz_play(dz_referee *referee, dz_table *table, const leitai_move *move, const dz_plan *after) {
    table->plan[table->seat] = *after;
    show(table, move);
    while (table->last.cards.a && !dz_is_over(table) &&
           dz_legal_moves(referee, table->plan[table->seat].hand, &table->last).count == 1) {
        show(table, &(leitai_move){0});
    }
}
