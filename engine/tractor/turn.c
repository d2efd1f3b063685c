#include "engine/tractor/turn.h"

#include "engine/tractor/declare.h"

static refusal check_declaration(const seat_turn *turn, leitai_move *move) {
    const leitai_cards cards = move->cards;
    if (!cards.a) {
        return ALLOWED;
    }
    const declarable open = tractor_declarable(turn->table, turn->history, turn->table->seat);
    if (several(cards.a) || !(cards.a & (cards.b ? open.pairs : open.singles))) {
        return REFUSED_DECLARATION;
    }
    move->length = (uint8_t)tractor_strength(cards, turn->table->level);
    move->rank = (uint8_t)cards_dealt(turn->table);
    return ALLOWED;
}

static refusal check_lead(const seat_turn *turn, leitai_move *move) {
    if (!move->cards.a) {
        return REFUSED_EMPTY_LEAD;
    }
    if (move->cards.a & ~group_of(&turn->order, move->cards.a)) {
        return REFUSED_MIXED_LEAD;
    }
    move->flags = LEITAI_LED;
    tractor_classify(&turn->order, move);
    return !turn->table->rules->throws && move->shape == LEITAI_THROW ? REFUSED_THROW : ALLOWED;
}

refusal tractor_check(const seat_turn *turn, leitai_cards cards, leitai_move *move) {
    if (!holds(turn->hand, cards)) {
        return REFUSED_NOT_HELD;
    }
    leitai_move judged = turn_move(turn, cards);
    refusal why;
    if (has_duty(turn->table)) {
        const play_duty duty = turn_duty(turn);
        why = tractor_check_duty(&turn->order, &duty, cards);
    } else if (turn->table->phase == LEITAI_PLAY) {
        why = check_lead(turn, &judged);
    } else {
        why = check_declaration(turn, &judged);
    }
    if (why == ALLOWED) {
        *move = judged;
    }
    return why;
}

bool tractor_only_move(const seat_turn *turn, leitai_move *move) {
    const leitai_view *table = turn->table;
    leitai_cards cards = NO_CARDS;
    bool forced;
    if (has_duty(table)) {
        const play_duty duty = turn_duty(turn);
        forced = tractor_only_play(&turn->order, &duty, &cards);
    } else if (table->phase == LEITAI_PLAY) {
        return table->cards_left[table->seat] == 1 &&
               tractor_check(turn, turn->hand, move) == ALLOWED;
    } else {
        forced = !can_declare(tractor_declarable(table, turn->history, table->seat), turn->hand);
    }
    if (forced) {
        *move = turn_move(turn, cards);
    }
    return forced;
}

bool tractor_wins(const seat_turn *turn, leitai_cards cards) {
    if (turn->table->phase != LEITAI_PLAY || !cards.a || !well_formed(cards)) {
        return false;
    }
    if (is_to_lead(turn->table)) {
        return true;
    }
    const lead_form lead = turn_lead(turn);
    const leitai_cards best = turn->history[turn->table->to_beat].cards;
    return play_power(&turn->order, &lead, cards) > play_power(&turn->order, &lead, best);
}
