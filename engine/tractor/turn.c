#include "engine/tractor/turn.h"

#include "engine/tractor/declare.h"

static refusal check_declaration(const seat_turn *turn, leitai_cards cards, leitai_move *move) {
    const declarable open = tractor_declarable(turn->table, turn->history, turn->table->seat);
    if (several(cards.a) || cards.a & ~(cards.b ? open.pairs : open.singles)) {
        return REFUSED_DECLARATION;
    }
    write_move(turn, cards, move);
    if (cards.a) {
        move->length = (uint8_t)tractor_strength(cards, turn->table->level);
        move->rank = (uint8_t)cards_dealt(turn->table);
    }
    return ALLOWED;
}

static bool is_throw(const card_order *order, leitai_cards cards) {
    lead_part parts[MAX_PARTS];
    return tractor_split(order, cards, parts) > 1;
}

static refusal check_lead(const seat_turn *turn, leitai_cards cards, leitai_move *move) {
    if (!cards.a) {
        return REFUSED_EMPTY_LEAD;
    }
    if (cards.a & ~group_of(turn->order, cards.a)) {
        return REFUSED_MIXED_LEAD;
    }
    if (!turn->table->rules->throws && is_throw(turn->order, cards)) {
        return REFUSED_THROW;
    }
    write_lead(turn, cards, move);
    tractor_classify(turn->order, move);
    return ALLOWED;
}

refusal tractor_check_any(const seat_turn *turn, leitai_cards cards, leitai_move *move) {
    if (!holds(turn->hand, cards)) {
        return REFUSED_NOT_HELD;
    }
    if (!has_duty(turn->table)) {
        return turn->table->phase == LEITAI_PLAY ? check_lead(turn, cards, move)
                                                 : check_declaration(turn, cards, move);
    }
    const play_duty duty = turn_duty(turn);
    const refusal why = tractor_check_duty(turn->order, &duty, cards);
    if (why == ALLOWED) {
        write_move(turn, cards, move);
    }
    return why;
}

bool tractor_only_move_any(const seat_turn *turn, leitai_move *move) {
    const leitai_view *table = turn->table;
    leitai_cards cards = NO_CARDS;
    bool forced;
    if (has_duty(table)) {
        const play_duty duty = turn_duty(turn);
        forced = tractor_only_play(turn->order, &duty, &cards);
    } else if (table->phase == LEITAI_PLAY) {
        return table->cards_left[table->seat] == 1 &&
               tractor_check(turn, turn->hand, move) == ALLOWED;
    } else {
        forced = !can_declare(tractor_declarable(table, turn->history, table->seat), turn->hand);
    }
    if (forced) {
        write_move(turn, cards, move);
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
    return play_power(turn->order, &lead, cards) > play_power(turn->order, &lead, best);
}
