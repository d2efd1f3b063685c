#include "bots/trainer/doudizhu/learner.h"

#include "engine/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

bool learner_init(learner *self, dz_shape shape, uint64_t *rng) {
    const size_t count = dz_weight_count(shape);
    const size_t size = (4 * count * sizeof(float) / HUGE_PAGE + 1) * HUGE_PAGE;
    float *memory = aligned_alloc(HUGE_PAGE, size);
    if (!memory) {
        return false;
    }
    /* Training mostly waits for rows, which come sooner from huge pages. */
    madvise(memory, size, MADV_HUGEPAGE);
    memset(memory, 0, size);
    *self = (learner){{shape, memory}, memory + count, memory + 2 * count, memory + 3 * count, 0};
    for (size_t i = 0; i < count; i++) {
        const float spread = i < dz_head_offset(shape, 0) ? 0.05f : 0.15f;
        memory[i] = spread * ((float)random_below(rng, 2001) / 1000 - 1);
    }
    return true;
}

void learner_destroy(learner *self) {
    free(self->net.weights);
}

static inline void add_scaled(float *restrict to, const float *restrict from, float scale,
                              unsigned count) {
#pragma GCC unroll 1
    for (unsigned i = 0; i < count; i++) {
        to[i] += scale * from[i];
    }
}

static inline float dot(const float *x, const float *y, unsigned count) {
    float sum = 0;
#pragma GCC unroll 1
    for (unsigned i = 0; i < count; i++) {
        sum += x[i] * y[i];
    }
    return sum;
}

void learner_add_rows(learner *self, const dz_inputs *inputs, const float *restrict gradient) {
    for (unsigned i = 0; i < inputs->count; i++) {
        float *restrict row = self->gradient + (size_t)inputs->row[i] * DZ_WIDE;
        for (unsigned k = 0; k < DZ_WIDE; k++) {
            row[k] += gradient[k];
        }
    }
}

void learner_add_run(learner *self, const dz_run *run, const float *errors, float *shared) {
    const size_t head = dz_head_offset(self->net.shape, run->head);
    const float *weights = self->net.weights + head;
    float *gradient = self->gradient + head;
    float narrow[DZ_NARROW] = {0};
    for (unsigned i = 0; i < self->net.shape.outputs; i++) {
        const size_t row = (size_t)(DZ_WIDE + 1 + i) * DZ_NARROW;
        if (errors[i] != 0) {
            add_scaled(gradient + row, run->narrow, errors[i], DZ_NARROW);
            add_scaled(narrow, weights + row, errors[i], DZ_NARROW);
        }
    }
    for (unsigned i = 0; i < DZ_NARROW; i++) {
        narrow[i] = run->narrow[i] > 0 ? narrow[i] : 0;
    }
    narrow[DZ_NARROW - 1] = 0;
    add_scaled(gradient + (size_t)DZ_WIDE * DZ_NARROW, narrow, 1, DZ_NARROW);
    float wide[DZ_WIDE] = {0};
    for (unsigned i = 0; i < run->lit_count; i++) {
        const size_t unit = run->lit[i];
        add_scaled(gradient + unit * DZ_NARROW, narrow, run->wide[unit], DZ_NARROW);
        wide[unit] = dot(weights + unit * DZ_NARROW, narrow, DZ_NARROW);
    }
    learner_add_rows(self, &run->inputs, wide);
    if (shared) {
        add_scaled(shared, wide, 1, DZ_WIDE);
    }
}

void learner_step(learner *self, float rate) {
    const float forget_momentum = 0.2f, forget_variance = 0.002f, decay = 0.01f;
    const size_t count = dz_weight_count(self->net.shape);
    const float step = rate * sqrtf(1 - powf(1 - forget_variance, (float)++self->steps));
    float *restrict weights = self->net.weights;
    float *restrict gradient = self->gradient;
    float *restrict momentum = self->momentum;
    float *restrict variance = self->variance;
    for (size_t i = 0; i < count; i++) {
        momentum[i] += forget_momentum * (gradient[i] - momentum[i]);
        variance[i] += forget_variance * (gradient[i] * gradient[i] - variance[i]);
        weights[i] -= step * (momentum[i] / sqrtf(variance[i] + 1e-6f) + decay * weights[i]);
        gradient[i] = 0;
    }
}
