/* A small neural network with sparse inputs:
 *
 *     context + part -> 64 units, rectified -> summed over the parts -> 32 units, rectified -> 1
 *
 * It only adds and multiplies, in a fixed order, so every machine gets the same bits. */
#ifndef BOTS_SEARCH_TRACTOR_NET_H
#define BOTS_SEARCH_TRACTOR_NET_H

#include <stdint.h>

enum { NET_WIDE = 64, NET_NARROW = 32, NET_MAX_ACTIVE = 96 };

/* Where each layer starts in a flat array of weights. The last has NET_WIDE for each input. */
enum {
    NET_OUTPUT = 0,
    NET_BIAS = NET_OUTPUT + NET_NARROW,
    NET_HIDDEN = NET_BIAS + NET_NARROW,
    NET_INPUT = NET_HIDDEN + NET_WIDE * NET_NARROW
};

/* Inputs that are not listed are zero. */
typedef struct net_inputs {
    unsigned count;
    uint16_t index[NET_MAX_ACTIVE];
    float value[NET_MAX_ACTIVE];
} net_inputs;

typedef struct net_layer {
    float unit[NET_WIDE];
} net_layer;

static inline void net_set(net_inputs *inputs, unsigned index, float value) {
    inputs->index[inputs->count] = (uint16_t)index;
    inputs->value[inputs->count++] = value;
}

/* Sets those of up to 64 consecutive inputs that are not zero. */
void net_set_all(net_inputs *inputs, unsigned first, const float *values, unsigned count);

/* Adds the inputs' share to the first layer. */
void net_feed(const float *weights, const net_inputs *inputs, net_layer *layer);

/* Adds one part's rectified units to `pool`. `context` is a layer fed with the context alone. */
void net_pool(const float *weights, const net_layer *context, const net_inputs *part,
              net_layer *pool);

/* The output; `narrow` receives the second layer, which training needs. */
float net_output(const float *weights, const net_layer *pool, float narrow[NET_NARROW]);

#endif
