#include "engine/tractor/declare.h"

unsigned tractor_strength(leitai_cards cards, unsigned level) {
    if (!cards.a || several(cards.a)) {
        return 0;
    }
    if (cards.a & leitai_tractor_rank_faces(level)) {
        return cards.b ? PAIR_STRENGTH : SINGLE_STRENGTH;
    }
    if (cards.b & JOKER_FACES) {
        return SMALL_JOKERS_STRENGTH + first_bit(cards.b) - LEITAI_SMALL_JOKER;
    }
    return 0;
}

static uint64_t pairs_stronger_than(const leitai_view *table, unsigned strength) {
    uint64_t pairs = strength < PAIR_STRENGTH ? leitai_tractor_rank_faces(table->level) : 0;
    if (table->rules->no_trump) {
        pairs |= strength < SMALL_JOKERS_STRENGTH ? face_bit(LEITAI_SMALL_JOKER) : 0;
        pairs |= strength < BIG_JOKERS_STRENGTH ? face_bit(LEITAI_BIG_JOKER) : 0;
    }
    return pairs;
}

declarable tractor_declarable(const leitai_view *table, const leitai_move *history, unsigned seat) {
    const leitai_rules *rules = table->rules;
    const bool once = rules->declaring == LEITAI_DECLARING_ONCE;
    if (table->level == LEITAI_JOKER_LEVEL || (once && table->history_len > 1)) {
        return (declarable){0, 0};
    }
    if (table->history_len == 0) {
        return (declarable){leitai_tractor_rank_faces(table->level),
                            once ? 0 : pairs_stronger_than(table, 0)};
    }
    const leitai_move *standing = &history[table->history_len - 1];
    const uint64_t stronger = pairs_stronger_than(table, standing->length);
    if (standing->seat != seat || rules->overcall_self) {
        return (declarable){0, stronger};
    }
    return (declarable){0, rules->reinforce ? stronger & standing->cards.a : 0};
}
