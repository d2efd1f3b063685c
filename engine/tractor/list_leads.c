/* Lists leads: singles, pairs, tractors, and then throws. */
#include "engine/tractor/moves.h"

static leitai_move lead_of(const seat_turn *turn, leitai_cards cards) {
    leitai_move lead = turn_move(turn, cards);
    lead.flags = LEITAI_LED;
    return lead;
}

static leitai_move *add_run(const seat_turn *turn, uint64_t faces, unsigned length, unsigned top,
                            leitai_move *out) {
    *out = lead_of(turn, (leitai_cards){faces, length ? faces : 0});
    out->shape = length ? LEITAI_PAIR : LEITAI_SINGLE;
    out->length = (uint8_t)length;
    out->rank = (uint8_t)top;
    return out + 1;
}

/* Singles if `length` is 0, and pairs if it is 1. */
static leitai_move *add_each_face(const seat_turn *turn, uint64_t faces, unsigned length,
                                  leitai_move *out) {
    for (; faces; faces &= faces - 1) {
        const uint64_t face = faces & -faces;
        out = add_run(turn, face, length, top_height(&turn->order, face), out);
    }
    return out;
}

static leitai_move *add_tractors(const seat_turn *turn, uint64_t pairs, leitai_move *out) {
    const card_order *order = &turn->order;
    uint32_t starts = heights_of(order, pairs);
    for (unsigned length = 2; (starts = run_starts(order, starts, 2)) != 0; length++) {
        for (uint32_t rest = starts; rest; rest &= rest - 1) {
            const unsigned lowest = first_bit(rest);
            const uint64_t faces = pairs & faces_at(order, run_heights(lowest, length));
            uint64_t tied = faces & tied_faces(order);
            const uint64_t fixed = faces & ~tied;
            do {
                out = add_run(turn, fixed | (tied & -tied), length, lowest + length - 1, out);
                tied &= tied - 1;
            } while (tied);
        }
    }
    return out;
}

static leitai_move *add_if_throw(const seat_turn *turn, leitai_cards cards, leitai_move *out) {
    *out = lead_of(turn, cards);
    tractor_classify(&turn->order, out);
    return out + (out->shape == LEITAI_THROW);
}

static leitai_move *add_every_throw(const seat_turn *turn, leitai_cards group, leitai_move *out) {
    for (uint64_t faces = group.a; faces; faces = (faces - 1) & group.a) {
        if (!several(faces)) {
            continue;
        }
        const uint64_t doubled = faces & group.b;
        uint64_t pairs = 0;
        do {
            out = add_if_throw(turn, (leitai_cards){faces, pairs}, out);
            pairs = (pairs - doubled) & doubled;
        } while (pairs);
    }
    return out;
}

/* The throws most likely to stand: all that is held of the top two faces, and of the top three. */
static leitai_move *add_top_throws(const seat_turn *turn, leitai_cards group, leitai_move *out) {
    uint64_t top = face_bit(highest_face(&turn->order, group.a));
    for (unsigned size = 2; size <= 3 && top != group.a; size++) {
        top |= face_bit(highest_face(&turn->order, group.a & ~top));
        out = add_if_throw(turn, leitai_tractor_only(group, top), out);
    }
    return out;
}

/* How many leads a group's cards make, counting no further than it takes to pass the limit. */
static unsigned lead_count(leitai_cards group) {
    unsigned ways = 1;
    for (uint64_t faces = group.a; faces && ways <= MAX_LISTED; faces &= faces - 1) {
        ways *= faces & -faces & group.b ? 3 : 2;
    }
    return ways - 1;
}

leitai_moves tractor_list_leads(const seat_turn *turn, leitai_move *out) {
    leitai_cards groups[LEITAI_GROUPS];
    leitai_move *end = add_each_face(turn, turn->hand.a, 0, out);
    end = add_each_face(turn, turn->hand.b, 1, end);
    unsigned legal = 0;
    for (unsigned i = 0; i < LEITAI_GROUPS; i++) {
        groups[i] = leitai_tractor_only(turn->hand, numbered_group(&turn->order, i));
        legal += lead_count(groups[i]);
        if (several(groups[i].b)) {
            end = add_tractors(turn, groups[i].b, end);
        }
    }
    if (!turn->table->rules->throws) {
        return (leitai_moves){out, (uint32_t)(end - out), true};
    }
    for (unsigned i = 0; i < LEITAI_GROUPS; i++) {
        if (several(groups[i].a)) {
            end = legal <= ALL_LEADS_LIMIT ? add_every_throw(turn, groups[i], end)
                                           : add_top_throws(turn, groups[i], end);
        }
    }
    return (leitai_moves){out, (uint32_t)(end - out), end - out == legal};
}
