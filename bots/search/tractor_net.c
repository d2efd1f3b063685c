#include "tractor_net.h"

#include <stddef.h>
#include <string.h>

/* Left to itself the compiler vectorises the wrong loops, which is several times slower. Each unit
 * has a lane of its own, so the vectors' width does not change any sum. */
#ifdef __AVX__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t lane_masks __attribute__((vector_size(sizeof(lanes))));

/* As many vectors of sums as stay in registers. */
enum { BLOCK = 8, WIDE = NET_WIDE / LANES, NARROW = NET_NARROW / LANES };
#define UNROLLED _Pragma("GCC unroll 8")

static lanes rectify(lanes x) {
    return (lanes)((lane_masks)x & (x > 0));
}

void net_set_all(net_inputs *inputs, unsigned first, const float *values, unsigned count) {
    uint64_t active = 0; /* found first, as a branch on each value would be mispredicted */
    for (unsigned i = count; i-- > 0;) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        active = 2 * active + (bits != 0);
    }
    unsigned next = inputs->count;
    for (; active; active &= active - 1, next++) {
        const unsigned i = (unsigned)__builtin_ctzll(active);
        inputs->index[next] = (uint16_t)(first + i);
        inputs->value[next] = values[i];
    }
    inputs->count = next;
}

/* Adds the inputs' rows of weights to one block of the first layer. */
static inline void add_rows(const float *weights, const net_inputs *inputs, const net_layer *start,
                            size_t first, lanes block[BLOCK]) {
    UNROLLED for (size_t v = 0; v < BLOCK; v++) {
        block[v] = ((const lanes *)start->unit)[first + v];
    }
    for (unsigned i = 0; i < inputs->count; i++) {
        const lanes *row = (const lanes *)(weights + NET_INPUT) + (size_t)WIDE * inputs->index[i];
        UNROLLED for (size_t v = 0; v < BLOCK; v++) {
            block[v] += inputs->value[i] * row[first + v];
        }
    }
}

void net_feed(const float *weights, const net_inputs *inputs, net_layer *layer) {
    for (size_t first = 0; first < WIDE; first += BLOCK) {
        lanes block[BLOCK];
        add_rows(weights, inputs, layer, first, block);
        UNROLLED for (size_t v = 0; v < BLOCK; v++) {
            ((lanes *)layer->unit)[first + v] = block[v];
        }
    }
}

void net_pool(const float *weights, const net_layer *context, const net_inputs *part,
              net_layer *pool) {
    for (size_t first = 0; first < WIDE; first += BLOCK) {
        lanes block[BLOCK];
        add_rows(weights, part, context, first, block);
        UNROLLED for (size_t v = 0; v < BLOCK; v++) {
            ((lanes *)pool->unit)[first + v] += rectify(block[v]);
        }
    }
}

float net_output(const float *weights, const net_layer *pool, float narrow[NET_NARROW]) {
    lanes sums[NARROW];
    UNROLLED for (size_t v = 0; v < NARROW; v++) {
        sums[v] = ((const lanes *)(weights + NET_BIAS))[v];
    }
    for (size_t unit = 0; unit < NET_WIDE; unit++) {
        const lanes *row = (const lanes *)(weights + NET_HIDDEN) + NARROW * unit;
        UNROLLED for (size_t v = 0; v < NARROW; v++) {
            sums[v] += pool->unit[unit] * row[v];
        }
    }
    UNROLLED for (size_t v = 0; v < NARROW; v++) {
        ((lanes *)narrow)[v] = rectify(sums[v]);
    }
    float quarter[4] = {0};
    for (int unit = 0; unit < NET_NARROW; unit += 4) {
        for (int i = 0; i < 4; i++) {
            quarter[i] += weights[NET_OUTPUT + unit + i] * narrow[unit + i];
        }
    }
    return (quarter[0] + quarter[1]) + (quarter[2] + quarter[3]);
}
