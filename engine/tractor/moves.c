#include "engine/tractor/moves.h"

#include "engine/tractor/declare.h"
#include "engine/tractor/fill.h"

/* A pass, then singles, then pairs. */
static leitai_moves list_declarations(const seat_turn *turn, leitai_move *out) {
    const declarable open = tractor_declarable(turn->table, turn->history, turn->table->seat);
    uint32_t count = 0;
    write_move(turn, NO_CARDS, &out[count++]);
    for (uint64_t faces = open.singles & turn->hand.a; faces; faces &= faces - 1) {
        tractor_check(turn, leitai_tractor_card(first_bit(faces)), &out[count++]);
    }
    for (uint64_t faces = open.pairs & turn->hand.b; faces; faces &= faces - 1) {
        tractor_check(turn, pairs_of(faces & -faces), &out[count++]);
    }
    return (leitai_moves){out, count, true};
}

static leitai_moves list_singles(const seat_turn *turn, uint64_t faces, leitai_move *restrict out) {
    uint32_t count = 0;
    for (; faces; faces &= faces - 1) {
        write_move(turn, (leitai_cards){faces & -faces, 0}, &out[count++]);
    }
    return (leitai_moves){out, count, true};
}

static inline leitai_moves list_moves(const seat_turn *turn, leitai_move *out) {
    const uint64_t singles = single_follows(turn);
    if (singles) {
        return list_singles(turn, singles, out);
    }
    if (has_duty(turn->table)) {
        return tractor_list_follows(turn, out);
    }
    return turn->table->phase == LEITAI_PLAY ? tractor_list_leads(turn, out)
                                             : list_declarations(turn, out);
}

leitai_moves tractor_moves(const leitai_view *view) {
    static _Thread_local leitai_move listed[MAX_LISTED];
    card_order order;
    const seat_turn turn = turn_of_view(view, &order);
    return list_moves(&turn, listed);
}

leitai_move tractor_complete(const leitai_view *view, const uint8_t *faces, size_t count) {
    card_order order;
    const seat_turn turn = turn_of_view(view, &order);
    if (!has_duty(view)) {
        /* Not in the thread's own list, which the caller may still be reading. */
        leitai_move listed[MAX_LISTED];
        return list_moves(&turn, listed).move[0];
    }
    const play_duty duty = turn_duty(&turn);
    pair_choices choices;
    tractor_choose_pairs(turn.order, &duty, duty.pairs, &choices);
    sorted_cards pool;
    tractor_sort(&order, duty.pool, &pool);
    filling fill = filling_start(&duty, &choices);
    for (size_t i = 0; i < count && fill.missing; i++) {
        if (faces[i] < LEITAI_FACES) {
            fill_card(&fill, faces[i], ALL_FACES);
        }
    }
    leitai_move move;
    write_move(&turn, fill_up(&fill, &pool), &move);
    return move;
}
