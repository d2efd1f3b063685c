/* One game of the policy against itself, and what each network learns from it. */
#ifndef BOTS_TRAINER_DOUDIZHU_SELF_PLAY_H
#define BOTS_TRAINER_DOUDIZHU_SELF_PLAY_H

#include "bots/search/doudizhu_mind.h"
#include "bots/trainer/doudizhu/learner.h"

typedef struct school {
    learner learners[DZ_NETS];
    dz_mind mind; /* the learners' networks */
    dz_referee referee;
    uint64_t rng;
    float temperature; /* a move worth this much less is played 1 / e as often */
    /* Since the last report. */
    double landlord_wins, critic_error, games, decisions;
} school;

/* Adds the game's gradients to the learners'. */
void play_and_learn(school *self);

#endif
