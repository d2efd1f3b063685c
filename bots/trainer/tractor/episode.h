/* One deal of self-play, and what the two networks learn from it. */
#ifndef BOTS_TRAINER_TRACTOR_EPISODE_H
#define BOTS_TRAINER_TRACTOR_EPISODE_H

#include "bots/search/tractor_policy.h"
#include "bots/search/tractor_value.h"
#include "learner.h"

enum { MAX_TRICKS = 25, MAX_DECISIONS = 4 * MAX_TRICKS + TRACTOR_KITTY };

typedef struct decision {
    policy_ranking ranking;
    float chance[MAX_CHOICES];
    unsigned chosen;
    unsigned stage;
    bool attacks;
} decision;

/* Stage 0 is the burial, and stage n the nth trick. */
typedef struct episode {
    learner policy, value;
    uint64_t rng;
    decision decisions[MAX_DECISIONS];
    unsigned decision_count, stages;
    value_position position[MAX_TRICKS + 1];
    float forecast[MAX_TRICKS + 2]; /* as each stage began; then the attackers' final points */
} episode;

/* Plays a round that is about to be buried for, drawing every move from the policy. */
void episode_play(episode *deal, const leitai_host *host, leitai_sim *round);

/* Adds to both gradients. `exploring` is what one nat of the policy's entropy is worth, in points.
 * Returns the squared error of the forecast made at the first lead. */
float episode_learn(episode *deal, float exploring);

#endif
