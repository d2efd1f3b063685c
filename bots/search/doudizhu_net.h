/* The small neural networks of `search`. Each input is a row of weights to add up; then comes one
 * hidden layer, chosen from a few heads, and the outputs.
 *
 * Sums are made in one fixed order and without libm, so every machine gets the same bits. */
#ifndef BOTS_SEARCH_DOUDIZHU_NET_H
#define BOTS_SEARCH_DOUDIZHU_NET_H

#include <stddef.h>
#include <stdint.h>

enum { DZ_WIDE = 128, DZ_NARROW = 32, DZ_MAX_INPUTS = 80 };

typedef struct dz_shape {
    unsigned rows, heads, outputs;
} dz_shape;

/* The rows, then for each head its DZ_WIDE + 1 hidden rows and its output rows, all in one array.
 * The last hidden row is a bias, and the last hidden unit is always 1. */
typedef struct dz_net {
    dz_shape shape;
    float *weights;
} dz_net;

typedef struct dz_inputs {
    uint16_t row[DZ_MAX_INPUTS];
    unsigned count;
} dz_inputs;

/* One run of a network, with all that training needs to know of it. */
typedef struct dz_run {
    dz_inputs inputs;
    unsigned head;
    float wide[DZ_WIDE];
    uint8_t lit[DZ_WIDE]; /* the units of `wide` that are above 0 */
    unsigned lit_count;
    float narrow[DZ_NARROW];
} dz_run;

static inline size_t dz_head_offset(dz_shape shape, unsigned head) {
    return (size_t)shape.rows * DZ_WIDE + (size_t)head * (DZ_WIDE + 1 + shape.outputs) * DZ_NARROW;
}

static inline size_t dz_weight_count(dz_shape shape) {
    return dz_head_offset(shape, shape.heads);
}

/* Sets `sum` to `start` (or 0, if NULL) plus the inputs' rows. */
void dz_add_rows(const dz_net *net, const dz_inputs *inputs, const float *start, float *sum);

/* From `run->inputs` and `run->head`, on top of `start` as above. */
void dz_run_net(const dz_net *net, const float *start, dz_run *run, float *outputs);

/* Close to e^x. */
float dz_exp(float x);

#endif
