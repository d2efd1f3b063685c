#include "race.h"

#include <math.h>

/* Unlike the rest of libm, sqrtf rounds alike everywhere. */

uint64_t race_effort(uint32_t work) {
    /* The slower growth keeps the greatest `work` within the default time limits. */
    enum { EFFORT_PER_WORK = 400, SLOWER_FROM = 1000 };
    const uint64_t units = work <= SLOWER_FROM ? work : (uint64_t)sqrtf((float)work * SLOWER_FROM);
    return EFFORT_PER_WORK * units;
}

unsigned race_depth(uint32_t work) {
    return 1u + (work >= 10) + (work >= 50) + (work >= 500) + (work >= 10000);
}

race race_start(race_rules rules, uint32_t work) {
    rules.indifference /= sqrtf((float)work);
    return (race){.rules = rules};
}

void race_enter(race *self, float believed) {
    self->believed[self->count] = believed;
    self->running[self->count] = self->count;
    self->count++;
}

void race_add_deal(race *self, const float *worth) {
    for (unsigned i = 0; i < self->count; i++) {
        const unsigned one = self->running[i];
        self->total[one] += worth[i] - worth[0]; /* small sums round less */
        for (unsigned k = 0; k < i; k++) {
            const float gap = worth[i] - worth[k];
            self->squared_gaps[one][self->running[k]] += gap * gap;
            self->squared_gaps[self->running[k]][one] += gap * gap;
        }
    }
    self->deals++;
}

typedef struct estimate {
    float mean, variance;
} estimate;

static float square(float x) {
    return x * x;
}

/* How much better one move is than another. The policy and the trials each have a say, by how sure
 * they are. */
static estimate advantage(const race *self, unsigned one, unsigned other) {
    const race_rules *rules = &self->rules;
    const float believed = self->believed[one] - self->believed[other];
    const float doubt = square(rules->policy_error) + 0.1f * square(believed);
    const float seen = (self->total[one] - self->total[other]) / self->deals;
    /* One imagined upset keeps a few deals that agree from passing for certainty. */
    const float spread =
        (self->squared_gaps[one][other] + square(rules->upset)) / self->deals - square(seen);
    const float noise = (spread > 0 ? spread : 0) / self->deals;
    const float trust = doubt / (doubt + noise + square(rules->trial_error));
    return (estimate){believed + trust * (seen - believed), trust * noise};
}

void race_review(race *self) {
    unsigned *running = self->running;
    for (unsigned i = 1; i < self->count; i++) {
        if (advantage(self, running[i], running[0]).mean > 0) {
            const unsigned former = running[0];
            running[0] = running[i];
            running[i] = former;
        }
    }
    for (unsigned i = self->count; i-- > 1;) {
        const estimate lead = advantage(self, running[0], running[i]);
        const float gap = lead.mean + self->rules.indifference;
        if (gap > 0 && square(gap) > 4 * lead.variance) {
            running[i] = running[--self->count];
        }
    }
}
