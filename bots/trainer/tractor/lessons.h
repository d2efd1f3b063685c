/* What the Tractor policy and belief learn from self-play. */
#ifndef BOTS_TRAINER_TRACTOR_LESSONS_H
#define BOTS_TRAINER_TRACTOR_LESSONS_H

#include "bots/search/tractor/declare.h"
#include "bots/search/tractor/policy.h"
#include "bots/trainer/course.h"

enum { MAX_TRIED = 4 };

/* Choices that were tried with the real hands. */
typedef struct trials {
    unsigned count;
    unsigned choice[MAX_TRIED];
    float worth[MAX_TRIED]; /* as found, for the seat that chose */
} trials;

/* The choice that was made, and some rivals: more with greater `keenness`, and mostly close ones.
 */
trials choose_trials(school *self, const float *worth, unsigned count, unsigned made,
                     float keenness);

/* Each pulls the differences between the policy's worths towards those that were found. */
void teach_policy(school *self, const policy_ranking *ranking, const trials *tried);
void teach_declaring(school *self, const declare_ranking *ranking, const trials *tried);

/* Makes the real deal likelier, and a guess that starts from it less so. */
void teach_belief(school *self, const seat_sight *sight, const leitai_sim *real);

#endif
