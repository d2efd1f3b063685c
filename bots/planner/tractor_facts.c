#include "tractor_facts.h"

#include "tractor_choices.h"

/* ---- The trick ---- */

/* The chance that a seat can answer the lead's shape with one of these faces on top. */
static float holds_shape(const tractor_table *table, unsigned other, unsigned group, uint64_t faces,
                         const leitai_move *lead) {
    float chance = lead->length > 0 ? table_holds_pair(table, other, group, faces)
                                    : table_holds_card(table, other, group, faces);
    if (lead->shape == LEITAI_SINGLE) {
        return chance;
    }
    for (unsigned pair = 1; pair < count_faces(lead->cards.b); pair++) {
        chance *= pair < lead->length ? 0.12f : 0.4f;
    }
    const float expected = table->share[other][group] * (float)table->unseen[group];
    const float needed = (float)leitai_tractor_size(lead->cards);
    return lead->shape == LEITAI_THROW && expected < needed ? chance * expected / needed : chance;
}

static tractor_threat threat_of(const tractor_table *table, unsigned other, const leitai_move *lead,
                                unsigned best_face) {
    const unsigned led = face_group(table->view, lowest_bit(lead->cards.a));
    const bool trumped = face_group(table->view, best_face) != led;
    const uint64_t above = table_faces_above(table, best_face);
    tractor_threat threat = {0, 0};
    if (!trumped && lead->shape != LEITAI_THROW) {
        threat.in_suit = holds_shape(table, other, led, above, lead);
    }
    if (led != LEITAI_TRUMPS) {
        const uint64_t trumps = trumped ? above : table->faces[LEITAI_TRUMPS];
        threat.by_trumping =
            table->void_chance[other][led] * holds_shape(table, other, LEITAI_TRUMPS, trumps, lead);
    }
    return threat;
}

static float either(tractor_threat threat) {
    return threat.in_suit + threat.by_trumping;
}

trick_facts facts_of_trick(const tractor_table *table, const leitai_move *move) {
    const leitai_view *view = table->view;
    const leitai_move *lead = table->lead ? table->lead : move;
    trick_facts facts = {.wins = !table->lead || table->host->wins(view, move), .stands = 1};
    if (!table->lead && move->shape == LEITAI_THROW) {
        facts.stands = choices_throw_stands(table, move->cards);
    }
    const leitai_cards best = facts.wins ? move->cards : view->history[view->to_beat].cards;
    const unsigned best_face = table_top_face(table, lead->length > 0 && best.b ? best.b : best.a);
    for (unsigned other = 0; other + table->played < OTHERS; other++) {
        facts.threat[other] = threat_of(table, other, lead, best_face);
    }
    const float survives = (1 - either(facts.threat[0])) * (1 - either(facts.threat[2]));
    const float rescued = either(facts.threat[PARTNER]) * (0.5f + 0.5f * survives);
    const bool ahead = facts.wins || view->winner == other_seat(table, PARTNER);
    facts.ours = ahead ? survives + (1 - survives) * rescued : rescued;
    return facts;
}

/* ---- The hand ---- */

static float card_power(const tractor_table *table, unsigned face) {
    return 2 / (2 + (float)count_among(table->view->unseen, table_faces_above(table, face)));
}

static float pair_power(const tractor_table *table, unsigned face) {
    return 3 / (3 + (float)count_faces(table->view->unseen.b & table_faces_above(table, face)));
}

float facts_best_power(const tractor_table *table, uint64_t faces) {
    return faces ? card_power(table, table_top_face(table, faces)) : 0;
}

uint64_t facts_masters(const tractor_table *table, unsigned group) {
    const uint64_t rivals = table->view->unseen.a & table->faces[group];
    if (!rivals) {
        return table->faces[group];
    }
    const unsigned top = table_top_face(table, rivals);
    return table_faces_above(table, top) | UINT64_C(1) << top;
}

/* How many pairs of a group have another right above them. */
static unsigned tractor_links(const tractor_table *table, uint64_t pairs) {
    unsigned heights = 0;
    for (; pairs; pairs &= pairs - 1) {
        heights |= 1u << face_height(table->view, lowest_bit(pairs));
    }
    return count_faces(heights & heights >> 1);
}

static void add_group_cost(const tractor_table *table, unsigned group, leitai_cards kept,
                           cost_facts *cost) {
    const leitai_cards before = leitai_tractor_only(table->view->hand, table->faces[group]);
    const leitai_cards after = leitai_tractor_only(kept, table->faces[group]);
    const unsigned left = leitai_tractor_size(after);
    if (before.b != after.b) {
        cost->tractor_links +=
            (float)(tractor_links(table, before.b) - tractor_links(table, after.b));
    }
    if (group == LEITAI_TRUMPS) {
        cost->trumps = (float)(table->held[group] - left);
        cost->last_guard = facts_best_power(table, before.a) - facts_best_power(table, after.a);
    } else {
        cost->voids += left == 0 ? 1.0f : 0.0f;
        cost->shortening += 2 / (2 + (float)left) - 2 / (2 + (float)table->held[group]);
    }
}

cost_facts facts_of_cost(const tractor_table *table, leitai_cards cards) {
    const leitai_view *view = table->view;
    const leitai_cards kept = leitai_tractor_remove(view->hand, cards);
    cost_facts cost = {0};
    unsigned groups = 0;
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned group = face_group(view, face);
        const float copies = (float)leitai_tractor_count(cards, face);
        const float power = card_power(table, face);
        groups |= 1u << group;
        cost.points += copies * (float)face_points(face);
        cost.height += copies * (float)face_height(view, face) / 12;
        *(group == LEITAI_TRUMPS ? &cost.trump_power : &cost.side_power) += copies * power;
        if (leitai_tractor_count(view->hand, face) == 2) {
            cost.pair_power += pair_power(table, face);
            cost.pairs_broken += 2 - copies;
        }
    }
    for (; groups; groups &= groups - 1) {
        add_group_cost(table, lowest_bit(groups), kept, &cost);
    }
    return cost;
}
