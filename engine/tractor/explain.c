#include "engine/tractor/explain.h"

#include "engine/tractor/declare.h"
#include "engine/tractor/notation.h"

#include <stdio.h>

static const char *plural(unsigned count) {
    return count == 1 ? "" : "s";
}

static const char *group_name(const card_order *order, uint64_t faces) {
    static const char *const suits[] = {"spades", "hearts", "diamonds", "clubs"};
    return order->trumps & faces & -faces ? "trumps" : suits[suit_of(first_bit(faces))];
}

static void explain_not_held(leitai_cards hand, leitai_cards cards, char *text) {
    char names[LEITAI_TEXT_SIZE];
    if (!well_formed(cards)) {
        tractor_refuse(text, "these bits are not cards: `a` has faces 0 to 53, and `b` may have "
                             "only faces that `a` has");
    } else if (cards.a & ~hand.a) {
        tractor_refuse(text, "you do not hold %s",
                       tractor_write_cards((leitai_cards){cards.a & ~hand.a, 0}, names));
    } else {
        tractor_refuse(text, "you hold only one %s",
                       tractor_write_cards(leitai_tractor_remove(cards, hand), names));
    }
}

static void explain_overcall(const seat_turn *turn, unsigned strength, char *text) {
    const leitai_rules *rules = turn->table->rules;
    const leitai_move *standing = &turn->history[turn->table->history_len - 1];
    char names[LEITAI_TEXT_SIZE];
    tractor_write_cards(standing->cards, names);
    if (strength <= standing->length) {
        tractor_refuse(text, "%s stands, and a later declaration must be stronger", names);
    } else if (rules->declaring == LEITAI_DECLARING_ONCE && turn->table->history_len > 1) {
        tractor_refuse(text, "these rules allow one overcall, and %s was it", names);
    } else if (rules->reinforce && standing->length == SINGLE_STRENGTH) {
        tractor_refuse(text, "your own %s stands, so you may only reinforce it to %s %s", names,
                       names, names);
    } else {
        tractor_refuse(text, "your own %s stands, and you may not overcall yourself", names);
    }
}

static void explain_declaration(const seat_turn *turn, leitai_cards cards, char *text) {
    const leitai_view *table = turn->table;
    const unsigned strength = tractor_strength(cards, table->level);
    if (table->level == LEITAI_JOKER_LEVEL) {
        tractor_refuse(text, "nobody declares at the joker level");
    } else if (!strength) {
        tractor_refuse(text, "a declaration is a single or a pair of the level, %s%s",
                       tractor_level_names[table->level],
                       table->rules->no_trump ? ", or a pair of jokers" : "");
    } else if (strength > PAIR_STRENGTH && !table->rules->no_trump) {
        tractor_refuse(text, "jokers may not declare under these rules");
    } else if (table->history_len == 0) {
        tractor_refuse(text, "under these rules the first declaration must be a single card");
    } else {
        explain_overcall(turn, strength, text);
    }
}

static void explain_mixed_lead(const card_order *order, leitai_cards cards, char *text) {
    const uint64_t others = cards.a & ~group_of(order, cards.a);
    char first[LEITAI_TEXT_SIZE];
    char second[LEITAI_TEXT_SIZE];
    tractor_refuse(text, "a lead must be all of one group, but %s is in %s and %s is in %s",
                   tractor_write_cards(leitai_tractor_card(first_bit(cards.a)), first),
                   group_name(order, cards.a),
                   tractor_write_cards(leitai_tractor_card(first_bit(others)), second),
                   group_name(order, others));
}

static void explain_tractors(const card_order *order, const play_duty *duty, char *text) {
    char names[LEITAI_TEXT_SIZE];
    const bool one = !other_runs(duty->tractors);
    if (one) {
        const unsigned length = first_run(duty->tractors);
        const uint32_t starts = run_starts(order, heights_of(order, duty->pool.b), length);
        const uint64_t run = duty->pool.b & faces_at(order, run_heights(first_bit(starts), length));
        tractor_write_in_order(order, pairs_of(run), names);
        if (face_count(run) == length) {
            tractor_refuse(text, "you hold the tractor %s and must play it%s", names,
                           several(starts) ? ", or another as long" : "");
            return;
        }
    }
    char lengths[MAX_TRACTORS * sizeof " + 16"];
    int used = 0;
    for (run_list owed = duty->tractors; owed; owed = other_runs(owed)) {
        used += snprintf(lengths + used, sizeof lengths - (size_t)used, "%s%u", used ? " + " : "",
                         first_run(owed));
    }
    tractor_refuse(text, "you hold the pairs %s and must play %s of %s pairs from them",
                   tractor_write_in_order(order, pairs_of(duty->pool.b), names),
                   one ? "a tractor" : "tractors", lengths);
}

static void explain_pairs(const card_order *order, const play_duty *duty, char *text) {
    char names[LEITAI_TEXT_SIZE];
    tractor_write_in_order(order, pairs_of(duty->pool.b), names);
    if (several(duty->pool.b)) {
        tractor_refuse(text, "you hold the pairs %s and must play %u of them", names, duty->pairs);
    } else {
        tractor_refuse(text, "you hold the pair %s and must play it", names);
    }
}

static void explain_group(const card_order *order, const play_duty *duty, char *text) {
    const leitai_cards held = duty->forced.a ? duty->forced : duty->pool;
    char names[LEITAI_TEXT_SIZE];
    tractor_write_in_order(order, held, names);
    if (duty->forced.a) {
        tractor_refuse(text, "%s were led, so you must play all that you hold of them: %s",
                       group_name(order, held.a), names);
    } else {
        tractor_refuse(text, "%s were led, so you must play %u of %s", group_name(order, held.a),
                       duty->size, names);
    }
}

static void explain_duty(const seat_turn *turn, leitai_cards cards, refusal why, char *text) {
    const play_duty duty = turn_duty(turn);
    if (why == REFUSED_COUNT) {
        tractor_refuse(text, "you must %s %u card%s, not %u",
                       turn->table->phase == LEITAI_BURY ? "bury" : "follow with", duty.size,
                       plural(duty.size), card_count(cards));
    } else if (why == REFUSED_GROUP) {
        explain_group(turn->order, &duty, text);
    } else if (why == REFUSED_TRACTORS) {
        explain_tractors(turn->order, &duty, text);
    } else {
        explain_pairs(turn->order, &duty, text);
    }
}

const char *tractor_explain(const seat_turn *turn, leitai_cards cards,
                            char text[LEITAI_TEXT_SIZE]) {
    leitai_move move;
    const refusal why = tractor_check(turn, cards, &move);
    switch (why) {
    case ALLOWED:
        text[0] = '\0';
        break;
    case REFUSED_NOT_HELD:
        explain_not_held(turn->hand, cards, text);
        break;
    case REFUSED_DECLARATION:
        explain_declaration(turn, cards, text);
        break;
    case REFUSED_EMPTY_LEAD:
        tractor_refuse(text, "you are to lead, and may not pass");
        break;
    case REFUSED_MIXED_LEAD:
        explain_mixed_lead(turn->order, cards, text);
        break;
    case REFUSED_THROW:
        tractor_refuse(text, "these rules allow no throws: lead one card, one pair or one tractor");
        break;
    default:
        explain_duty(turn, cards, why, text);
    }
    return text;
}
