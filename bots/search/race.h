/* A race between a few moves. Each is tried in the same imagined deals, so that luck cancels out,
 * and a move drops out once it is clearly no better than the best. */
#ifndef BOTS_SEARCH_RACE_H
#define BOTS_SEARCH_RACE_H

#include <stdint.h>

enum { MAX_RUNNERS = 24, DEALS_A_ROUND = 8 /* between reviews */ };

/* What one decision may spend: roughly, runs of a network. */
uint64_t race_effort(uint32_t work);
/* How many steps a trial looks ahead. A longer one trusts the critic less, but needs more deals. */
unsigned race_depth(uint32_t work);

/* All in the units of the moves' worths. */
typedef struct race_rules {
    float policy_error; /* typical, between two close moves */
    float trial_error;  /* what no number of trials would take away */
    float upset;        /* a large gap between two moves in one deal */
    float indifference; /* a gain that is not worth looking for with a `work` of 1 */
} race_rules;

typedef struct race {
    race_rules rules;
    unsigned running[MAX_RUNNERS], count; /* numbered as entered; the best so far comes first */
    float believed[MAX_RUNNERS], total[MAX_RUNNERS];
    float squared_gaps[MAX_RUNNERS][MAX_RUNNERS];
    float deals;
} race;

/* With no moves yet. More work makes smaller gains worth looking for. */
race race_start(race_rules rules, uint32_t work);

/* Enters one more move, with the policy's worth for it. The policy's favourite goes first. */
void race_enter(race *self, float believed);

/* Adds one deal: what each move that is still running was worth in it, in the order of `running`.
 */
void race_add_deal(race *self, const float *worth);

/* Puts the best first, and drops those that have little chance of overtaking it. */
void race_review(race *self);

#endif
