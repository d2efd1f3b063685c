#include "engine/tractor/runs.h"

/* The pairs of a run. Of several that are equal in height it takes the last suit's. */
static uint64_t run_faces(const card_order *order, uint64_t pairs, uint32_t heights) {
    const uint64_t faces = pairs & faces_at(order, heights);
    const uint64_t tied = faces & tied_faces(order);
    return tied ? (faces & ~tied) | face_bit(last_bit(tied)) : faces;
}

int tractor_best_fit(const card_order *order, uint64_t pairs, run_list runs) {
    const unsigned length = first_run(runs);
    uint32_t starts = run_starts(order, heights_of(order, pairs), length);
    while (starts) {
        const unsigned lowest = last_bit(starts);
        const uint64_t rest = pairs & ~run_faces(order, pairs, run_heights(lowest, length));
        if (tractor_fits(order, rest, other_runs(runs))) {
            return (int)(lowest + length - 1);
        }
        starts &= ~(1u << lowest);
    }
    return -1;
}

bool tractor_fits(const card_order *order, uint64_t pairs, run_list runs) {
    return !runs || tractor_best_fit(order, pairs, runs) >= 0;
}

/* Takes the lowest unbroken tractor out of `joints`, the starts of the runs of 2, and returns its
 * heights. A tied pair that it leaves behind has lost both neighbours, so the order in which
 * tractors are taken out never matters. */
static uint32_t take_tractor(uint32_t *joints) {
    const unsigned lowest = first_bit(*joints);
    const uint32_t heights = run_heights(lowest, first_bit(~(*joints >> lowest)) + 1);
    *joints &= ~heights;
    return heights;
}

static uint8_t span(uint32_t heights) {
    return (uint8_t)(last_bit(heights) - first_bit(heights) + 1);
}

unsigned tractor_split(const card_order *order, leitai_cards lead, lead_part parts[MAX_PARTS]) {
    unsigned count = 0;
    uint64_t rest = lead.a;
    for (uint32_t joints = run_starts(order, heights_of(order, lead.b), 2); joints;) {
        const uint32_t heights = take_tractor(&joints);
        const uint64_t faces = run_faces(order, lead.b, heights);
        parts[count++] = (lead_part){pairs_of(faces), span(heights), (uint8_t)last_bit(heights)};
        rest &= ~faces;
    }
    for (; rest; rest &= rest - 1) {
        const leitai_cards cards = leitai_tractor_only(lead, rest & -rest);
        parts[count++] = (lead_part){cards, cards.b != 0, order->height[first_bit(rest)]};
    }
    return count;
}

run_list tractor_with_run(run_list runs, unsigned length) {
    if (first_run(runs) <= length) {
        return runs << RUN_BITS | length;
    }
    return tractor_with_run(other_runs(runs), length) << RUN_BITS | first_run(runs);
}

run_list tractor_lengths(const card_order *order, uint64_t pairs) {
    run_list runs = 0;
    for (uint32_t joints = run_starts(order, heights_of(order, pairs), 2); joints;) {
        runs = tractor_with_run(runs, span(take_tractor(&joints)));
    }
    return runs;
}

void tractor_classify(const card_order *order, leitai_move *lead) {
    const leitai_cards cards = lead->cards;
    if (!cards.b) {
        lead->shape = several(cards.a) ? LEITAI_THROW : LEITAI_SINGLE;
        lead->length = 0;
        lead->rank = (uint8_t)top_height(order, cards.a);
        return;
    }
    uint32_t starts = heights_of(order, cards.b);
    unsigned length = 1;
    for (uint32_t longer; (longer = run_starts(order, starts, 2)) != 0; length++) {
        starts = longer;
    }
    lead->shape = card_count(cards) == 2 * length ? LEITAI_PAIR : LEITAI_THROW;
    lead->length = (uint8_t)length;
    lead->rank = (uint8_t)(last_bit(starts) + length - 1);
}
