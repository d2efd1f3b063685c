#include "engine/tractor/throw.h"

bool tractor_beats_part(const card_order *order, leitai_cards hand, const lead_part *part) {
    const uint64_t rivals = (part->pairs ? hand.b : hand.a) & group_of(order, part->cards.a);
    const unsigned length = part->pairs ? part->pairs : 1;
    const uint32_t tops = run_starts(order, heights_of(order, rivals), length) << (length - 1);
    return tops >> part->top > 1;
}

static unsigned forcing_key(const leitai_rules *rules, const lead_part *part) {
    const bool by_height = rules->failed_throw == LEITAI_FAILED_THROW_CARD;
    const unsigned first = by_height ? part->top : part->pairs;
    const unsigned second = by_height ? part->pairs : part->top;
    return first << 16 | second << 8 | first_bit(part->cards.a);
}

bool tractor_forced_before(const leitai_rules *rules, const lead_part *x, const lead_part *y) {
    return forcing_key(rules, x) < forcing_key(rules, y);
}

static bool is_beaten(const card_order *order, const lead_part *part,
                      const leitai_cards hands[SEATS], unsigned thrower) {
    for (unsigned seat = next_seat(thrower); seat != thrower; seat = next_seat(seat)) {
        if (tractor_beats_part(order, hands[seat], part)) {
            return true;
        }
    }
    return false;
}

throw_result tractor_throw(const leitai_rules *rules, const card_order *order, leitai_cards lead,
                           const leitai_cards hands[SEATS], unsigned thrower) {
    lead_part parts[MAX_PARTS];
    const unsigned count = tractor_split(order, lead, parts);
    const lead_part *forced = NULL;
    int32_t beaten_cards = 0;
    for (const lead_part *part = parts; count > 1 && part < parts + count; part++) {
        if (is_beaten(order, part, hands, thrower)) {
            beaten_cards += part->pairs ? 2 * part->pairs : 1;
            forced = forced && tractor_forced_before(rules, forced, part) ? forced : part;
        }
    }
    if (!forced) {
        return (throw_result){.led = lead, .stands = true};
    }
    const bool one_card = rules->failed_throw == LEITAI_FAILED_THROW_CARD;
    const bool per_card = rules->penalty_per == LEITAI_PENALTY_PER_CARD;
    return (throw_result){.led = one_card ? leitai_tractor_card(lowest_face(order, forced->cards.a))
                                          : forced->cards,
                          .penalty = rules->throw_penalty * (per_card ? beaten_cards : 1)};
}
