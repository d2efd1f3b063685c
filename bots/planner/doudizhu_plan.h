/* How a Dou Dizhu hand is best split into moves, and how those stand against other cards.
 *
 * `search` was trained on these plans: a change here calls for training it again. */
#ifndef BOTS_PLANNER_DOUDIZHU_PLAN_H
#define BOTS_PLANNER_DOUDIZHU_PLAN_H

#include "../builtin/doudizhu_cards.h"

/* The cost of a move that needs the lead and gives it away. A move that wins the lead back costs
 * less than nothing. */
enum { DZ_TURN = 8 };
enum { DZ_MAX_CHAINS = 4 };

typedef struct dz_chain {
    uint8_t rank, length, width;
} dz_chain;

typedef struct dz_plan {
    uint64_t hand;
    uint64_t rest;           /* the hand without its chains */
    uint64_t singles, pairs; /* those of `rest` that no trio or plane takes along */
    dz_chain chain[DZ_MAX_CHAINS];
    uint8_t chains;
    uint8_t turns; /* moves to go out */
    int16_t cost;
} dz_plan;

/* What the other side may hold. */
typedef struct dz_threat {
    uint64_t cards;
    unsigned most; /* cards in its largest hand */
} dz_threat;

/* The moves of a plan that can be beaten without a bomb. */
typedef struct dz_weakness {
    unsigned singles, pairs, others, all;
} dz_weakness;

/* The split with the lowest cost. */
dz_plan dz_plan_hand(uint64_t hand);

dz_weakness dz_weakness_of(const dz_plan *plan, dz_threat threat);

/* The ranks at which the threat can answer this move in kind. */
uint64_t dz_answers(const leitai_move *move, dz_threat threat);

#endif
