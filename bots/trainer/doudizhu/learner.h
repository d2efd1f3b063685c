/* Gradient descent for one network: Adam, with weight decay. */
#ifndef BOTS_TRAINER_DOUDIZHU_LEARNER_H
#define BOTS_TRAINER_DOUDIZHU_LEARNER_H

#include "bots/search/doudizhu_net.h"

#include <stdbool.h>

typedef struct learner {
    dz_net net;
    float *gradient, *momentum, *variance;
    unsigned steps;
} learner;

/* With random weights. False if there is no memory. */
bool learner_init(learner *self, dz_shape shape, uint64_t *rng);
void learner_destroy(learner *self);

/* Adds one run's gradient, given each output's error. If the run began from a shared sum, the
 * gradient of that sum is added to `shared`; else pass NULL. */
void learner_add_run(learner *self, const dz_run *run, const float *errors, float *shared);
void learner_add_rows(learner *self, const dz_inputs *inputs, const float *gradient);

/* Moves the weights against the gradient, and clears it. */
void learner_step(learner *self, float rate);

#endif
