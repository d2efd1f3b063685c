#include "doudizhu_net.h"

#include <stdbool.h>

#define INLINE static inline __attribute__((always_inline))

enum { LANES = 8, BLOCK = 8 };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

INLINE void add_rows(const dz_net *net, const dz_inputs *inputs, const float *start, float *sum) {
    static const float zeros[DZ_WIDE];
    start = start ? start : zeros;
    /* A block at a time, so that the running sums stay in registers. */
    for (size_t at = 0; at < DZ_WIDE; at += (size_t)BLOCK * LANES) {
        lanes block[BLOCK];
        for (unsigned k = 0; k < BLOCK; k++) {
            block[k] = ((const lanes *)(start + at))[k];
        }
        for (unsigned i = 0; i < inputs->count; i++) {
            const lanes *row =
                (const lanes *)(net->weights + (size_t)inputs->row[i] * DZ_WIDE + at);
            for (unsigned k = 0; k < BLOCK; k++) {
                block[k] += row[k];
            }
        }
        for (unsigned k = 0; k < BLOCK; k++) {
            ((lanes *)(sum + at))[k] = block[k];
        }
    }
}

INLINE void run_hidden(const float *head, dz_run *run) {
    enum { PARTS = DZ_NARROW / LANES };
    size_t lit = 0;
#pragma GCC unroll 16
    for (unsigned i = 0; i < DZ_WIDE; i++) {
        run->lit[lit] = (uint8_t)i;
        lit += run->wide[i] > 0;
    }
    run->lit_count = (unsigned)lit;
    lanes sum[PARTS];
    for (unsigned k = 0; k < PARTS; k++) {
        sum[k] = ((const lanes *)(head + (size_t)DZ_WIDE * DZ_NARROW))[k];
    }
    for (size_t i = 0; i < lit; i++) {
        const lanes *row = (const lanes *)(head + (size_t)run->lit[i] * DZ_NARROW);
        for (unsigned k = 0; k < PARTS; k++) {
            sum[k] += row[k] * run->wide[run->lit[i]];
        }
    }
    for (unsigned k = 0; k < PARTS; k++) {
        ((lanes *)run->narrow)[k] = (lanes)((__typeof__(sum[k] > 0))sum[k] & (sum[k] > 0));
    }
    run->narrow[DZ_NARROW - 1] = 1;
}

INLINE void run_net(const dz_net *net, const float *start, dz_run *run, float *outputs) {
    const float *head = net->weights + dz_head_offset(net->shape, run->head);
    add_rows(net, &run->inputs, start, run->wide);
    run_hidden(head, run);
    for (unsigned i = 0; i < net->shape.outputs; i++) {
        const lanes *row = (const lanes *)(head + (size_t)(DZ_WIDE + 1 + i) * DZ_NARROW);
        lanes sum = {0};
        for (unsigned k = 0; k < DZ_NARROW / LANES; k++) {
            sum += row[k] * ((const lanes *)run->narrow)[k];
        }
        outputs[i] = (sum[0] + sum[1]) + (sum[2] + sum[3]) + (sum[4] + sum[5]) + (sum[6] + sum[7]);
    }
}

/* The same sums in the same order, with wider instructions where the processor has them. */
#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#define HAS_WIDE __builtin_cpu_supports("avx2")
#else
#define WIDE
#define HAS_WIDE false
#endif

WIDE static void add_rows_wide(const dz_net *net, const dz_inputs *inputs, const float *start,
                               float *sum) {
    add_rows(net, inputs, start, sum);
}

WIDE static void run_net_wide(const dz_net *net, const float *start, dz_run *run, float *outputs) {
    run_net(net, start, run, outputs);
}

void dz_add_rows(const dz_net *net, const dz_inputs *inputs, const float *start, float *sum) {
    if (HAS_WIDE) {
        add_rows_wide(net, inputs, start, sum);
    } else {
        add_rows(net, inputs, start, sum);
    }
}

void dz_run_net(const dz_net *net, const float *start, dz_run *run, float *outputs) {
    if (HAS_WIDE) {
        run_net_wide(net, start, run, outputs);
    } else {
        run_net(net, start, run, outputs);
    }
}

float dz_exp(float x) {
    float power = 1 + (x < -30 ? -30 : x > 30 ? 30 : x) / 256;
    for (unsigned i = 0; i < 8; i++) {
        power *= power;
    }
    return power;
}
