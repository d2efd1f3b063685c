/* One network in training: its weights, their gradient, and the Adam optimiser's memory. */
#ifndef BOTS_TRAINER_TRACTOR_LEARNER_H
#define BOTS_TRAINER_TRACTOR_LEARNER_H

#include "bots/search/tractor_net.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct learner {
    size_t size;
    float *weights, *gradient, *mean, *mean_square;
} learner;

/* Starts from small random weights. False if there is no memory. */
bool learner_init(learner *net, size_t size, uint64_t *rng);
void learner_destroy(learner *net);

/* Adds the gradient of `push` times the output for these parts. The context's share is left in
 * `context_push`, so that several outputs can pass it to learner_push_inputs together. */
void learner_push(learner *net, const net_layer *context, const net_inputs *parts, unsigned count,
                  float push, net_layer *context_push);
void learner_push_inputs(learner *net, const net_inputs *inputs, const net_layer *push);

/* Climbs the gradient, and clears it. */
void learner_step(learner *net, float rate);

/* Writes the weights as the body of a C array. False, with errno set, if it cannot. */
bool learner_save(const learner *net, const char *path);

#endif
