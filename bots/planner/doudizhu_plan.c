#include "doudizhu_plan.h"

/* What a group's chance of winning its trick takes off DZ_TURN: one digit for each rank. */
/*                               RB2AKQJT9876543 */
#define SINGLE_CREDIT UINT64_C(0xfca643221110000)
#define PAIR_CREDIT UINT64_C(0x00f975433221100)
#define TRIO_CREDIT UINT64_C(0x00fb98765443322)

enum { BOMB_COST = -12, ROCKET_COST = -14 };

static unsigned kicker_room(const dz_plan *plan) {
    unsigned room = dz_size(dz_exactly(plan->rest, 3));
    for (unsigned i = 0; i < plan->chains; i++) {
        room += plan->chain[i].width == 3 ? plan->chain[i].length : 0;
    }
    return room;
}

/* Groups what the chains leave by rank, and keeps the plan if it is the best so far. */
static void finish(const dz_plan *plan, dz_plan *best) {
    const uint64_t rest = plan->rest - (dz_has_rocket(plan->rest) ? DZ_JOKERS : 0);
    const uint64_t trios = dz_exactly(rest, 3);
    uint64_t loose = dz_layer(rest, 1) - dz_layer(rest, 3);
    for (unsigned room = kicker_room(plan); room > 0; room--) {
        loose -= dz_first(loose & DZ_CHAIN_RANKS);
    }
    const uint64_t pairs = loose & dz_layer(rest, 2);
    const uint64_t singles = loose - pairs;
    const unsigned credit = dz_size((15 * singles & SINGLE_CREDIT) | (15 * pairs & PAIR_CREDIT) |
                                    (15 * trios & TRIO_CREDIT));
    const int cost = plan->cost + DZ_TURN * (int)dz_size(loose | trios) - (int)credit +
                     BOMB_COST * (int)dz_size(dz_layer(rest, 4)) +
                     (rest != plan->rest ? ROCKET_COST : 0);
    if (cost < best->cost) {
        *best = *plan;
        best->singles = singles;
        best->pairs = pairs;
        best->cost = (int16_t)cost;
    }
}

static int chain_cost(dz_chain chain) {
    const bool tops_out = chain.rank + chain.length > DZ_KING;
    return (chain.width == 1 ? 6 - (chain.length > 6) : 6 - chain.width) - 2 * tops_out;
}

/* Chains that start together are taken in one order only, and two that touch are better as one. */
static bool is_redundant(const dz_plan *plan, dz_chain chain) {
    for (const dz_chain *taken = plan->chain; taken < plan->chain + plan->chains; taken++) {
        if (taken->width == chain.width && taken->rank + taken->length == chain.rank) {
            return true;
        }
        if (taken->rank == chain.rank &&
            (taken->width == chain.width ? taken->length > chain.length
                                         : taken->width > chain.width)) {
            return true;
        }
    }
    return false;
}

/* Tries every set of further chains that start at `allowed` ranks. */
static void take_chains(dz_plan *plan, uint64_t allowed, dz_plan *best) {
    static const uint8_t shortest[] = {[1] = 5, [2] = 3, [3] = 2};
    finish(plan, best);
    const uint64_t rest = plan->rest;
    const int16_t cost = plan->cost;
    for (uint8_t width = 1; width <= 3 && plan->chains < DZ_MAX_CHAINS; width++) {
        uint8_t length = shortest[width];
        uint64_t starts = dz_runs(dz_layer(rest, width), length) & allowed;
        for (; starts; starts &= starts >> 4, length++) {
            for (uint64_t left = starts; left; left &= left - 1) {
                const dz_chain chain = {(uint8_t)dz_lowest(left), length, width};
                if (is_redundant(plan, chain)) {
                    continue;
                }
                plan->rest = rest - dz_below(DZ_ALL_RANKS, length) * width * dz_first(left);
                plan->cost = (int16_t)(cost + chain_cost(chain));
                plan->chain[plan->chains++] = chain;
                take_chains(plan, -dz_first(left), best);
                plan->chains--;
            }
        }
    }
}

dz_plan dz_plan_hand(uint64_t hand) {
    dz_plan plan = {.hand = hand, .rest = hand};
    dz_plan best = {.cost = INT16_MAX};
    take_chains(&plan, DZ_ALL_RANKS, &best);
    best.turns = (uint8_t)(best.chains + dz_has_rocket(hand) +
                           dz_size(best.singles | best.pairs | dz_layer(best.rest, 3)));
    return best;
}

/* The ranks whose group of this width the threat can top. */
static uint64_t outranked(dz_threat threat, unsigned width) {
    const uint64_t ranks = dz_layer(threat.cards, width);
    return ranks && threat.most >= width ? dz_below(DZ_ALL_RANKS, dz_highest(ranks)) : 0;
}

static uint64_t higher_runs(dz_threat threat, dz_chain body) {
    return dz_runs(dz_above(dz_layer(threat.cards, body.width), body.rank), body.length);
}

dz_weakness dz_weakness_of(const dz_plan *plan, dz_threat threat) {
    dz_weakness weak = {.singles = dz_size(plan->singles & outranked(threat, 1)),
                        .pairs = dz_size(plan->pairs & outranked(threat, 2)),
                        .others = dz_size(dz_exactly(plan->rest, 3) & outranked(threat, 3))};
    for (unsigned i = 0; i < plan->chains; i++) {
        const dz_chain chain = plan->chain[i];
        weak.others += threat.most >= chain.length * chain.width && higher_runs(threat, chain);
    }
    weak.all = weak.singles + weak.pairs + weak.others;
    return weak;
}

uint64_t dz_answers(const leitai_move *move, dz_threat threat) {
    if (move->shape == LEITAI_ROCKET || threat.most < dz_size(move->cards.a)) {
        return 0;
    }
    return higher_runs(threat, (dz_chain){move->rank, move->length, (uint8_t)dz_width(move)});
}
