#include "learner.h"

#include "engine/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 8 };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

static void add_scaled(float *sums, float scale, const float *values, int count) {
    for (int v = 0; v < count / LANES; v++) {
        ((lanes *)sums)[v] += scale * ((const lanes *)values)[v];
    }
}

static float dot(const float *x, const float *y, int count) {
    lanes sum = {0};
    for (int v = 0; v < count / LANES; v++) {
        sum += ((const lanes *)x)[v] * ((const lanes *)y)[v];
    }
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

bool learner_init(learner *net, size_t size, uint64_t *rng) {
    float *memory = aligned_alloc(sizeof(lanes), 4 * size * sizeof *memory);
    if (!memory) {
        return false;
    }
    memset(memory, 0, 4 * size * sizeof *memory);
    *net = (learner){size, memory, memory + size, memory + 2 * size, memory + 3 * size};
    for (size_t i = 0; i < size; i++) {
        net->weights[i] = ((float)random_below(rng, 2001) / 1000 - 1) * 0.15f;
    }
    return true;
}

void learner_destroy(learner *net) {
    free(net->weights);
}

void learner_push_inputs(learner *net, const net_inputs *inputs, const net_layer *push) {
    for (unsigned i = 0; i < inputs->count; i++) {
        add_scaled(net->gradient + NET_INPUT + NET_WIDE * inputs->index[i], inputs->value[i],
                   push->unit, NET_WIDE);
    }
}

/* Back through the last two layers. */
static net_layer push_output(learner *net, const net_layer *pool, float push) {
    float narrow[NET_NARROW];
    float narrow_push[NET_NARROW];
    net_output(net->weights, pool, narrow);
    for (int unit = 0; unit < NET_NARROW; unit++) {
        narrow_push[unit] = (narrow[unit] > 0 ? push : 0) * net->weights[NET_OUTPUT + unit];
        net->gradient[NET_OUTPUT + unit] += push * narrow[unit];
        net->gradient[NET_BIAS + unit] += narrow_push[unit];
    }
    net_layer pool_push;
    for (size_t unit = 0; unit < NET_WIDE; unit++) {
        const size_t row = NET_HIDDEN + NET_NARROW * unit;
        pool_push.unit[unit] = dot(net->weights + row, narrow_push, NET_NARROW);
        add_scaled(net->gradient + row, pool->unit[unit], narrow_push, NET_NARROW);
    }
    return pool_push;
}

void learner_push(learner *net, const net_layer *context, const net_inputs *parts, unsigned count,
                  float push, net_layer *context_push) {
    net_layer units[count];
    net_layer pool = {{0}};
    for (unsigned part = 0; part < count; part++) {
        units[part] = (net_layer){{0}};
        net_pool(net->weights, context, &parts[part], &units[part]);
        for (int unit = 0; unit < NET_WIDE; unit++) {
            pool.unit[unit] += units[part].unit[unit];
        }
    }
    const net_layer pool_push = push_output(net, &pool, push);
    for (unsigned part = 0; part < count; part++) {
        net_layer part_push;
        for (int unit = 0; unit < NET_WIDE; unit++) {
            part_push.unit[unit] = units[part].unit[unit] > 0 ? pool_push.unit[unit] : 0;
            context_push->unit[unit] += part_push.unit[unit];
        }
        learner_push_inputs(net, &parts[part], &part_push);
    }
}

void learner_step(learner *net, float rate) {
    const float tiny = 1e-12f; /* keeps an idle weight's memory out of the slow subnormal range */
    for (size_t i = 0; i < net->size; i++) {
        const float gradient = net->gradient[i];
        net->mean[i] = 0.9f * net->mean[i] + 0.1f * gradient + tiny;
        net->mean_square[i] = 0.998f * net->mean_square[i] + 0.002f * gradient * gradient + tiny;
        net->weights[i] +=
            rate * (net->mean[i] / sqrtf(net->mean_square[i] + 1e-4f) - 0.005f * net->weights[i]);
        net->gradient[i] = 0;
    }
}

bool learner_save(const learner *net, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    fputs("/* Written by train_tractor. */\n", file);
    for (size_t i = 0; i < net->size; i++) {
        fprintf(file, "%.4ff,%s", (double)net->weights[i],
                i % NET_NARROW == NET_NARROW - 1 ? "\n" : "");
    }
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
