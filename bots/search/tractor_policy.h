/* The policy: a learned score for each of a seat's choices, from that seat's view alone. */
#ifndef BOTS_SEARCH_TRACTOR_POLICY_H
#define BOTS_SEARCH_TRACTOR_POLICY_H

#include "../planner/tractor_choices.h"
#include "tractor_net.h"

/* Leading, following and burying each have their own copy of the inputs. */
enum {
    POLICY_CONTEXT_INPUTS = 41,
    POLICY_MOVE_INPUTS = 52,
    POLICY_INPUTS = 3 * (POLICY_CONTEXT_INPUTS + POLICY_MOVE_INPUTS),
    POLICY_WEIGHTS = NET_INPUT + POLICY_INPUTS * NET_WIDE
};

extern const float tractor_policy_weights[];

typedef struct policy_ranking {
    tractor_choices choices;
    float score[MAX_CHOICES]; /* log odds of being chosen in training */
    unsigned best;
    net_inputs context, move[MAX_CHOICES]; /* not set when there is only one choice */
} policy_ranking;

void policy_rank(const float *weights, const tractor_table *table, policy_ranking *ranking);

#endif
