#include "bots/trainer/tractor/critic_lessons.h"

#include "bots/search/lanes.h"
#include "bots/search/tractor/shapes.h"
#include "engine/random.h"

enum { LESSONS = 1 << 21, LOOKS = 2 /* at each, on average */ };
/* A target is a chance in units of 1 / CERTAIN, or NO_TARGET for an output that judges nothing. */
enum { CERTAIN = INT16_MAX, NO_TARGET = -1 };

typedef struct lesson {
    open_deal deal;
    const round_setting *setting;
    int16_t target[POINT_STEPS]; /* by output */
} lesson;

static lesson lessons[LESSONS];
static uint64_t remembered;

static void find_chances(const school *self, const critic_forecast *forecast, float *chances) {
    net_outputs(&self->nets.net[CRITIC], &forecast->run, 0, POINT_STEPS, chances);
    for (unsigned output = 0; output < POINT_STEPS; output++) {
        chances[output] = net_chance(chances[output]);
    }
}

/* `ahead` has the chances of ending with 5 points or more, 10 or more, and so on. It comes from the
 * trick after, and is left as the trick before needs it. */
static void remember(const school *self, const round_setting *setting, const trick_start *trick,
                     float ahead[POINT_STEPS]) {
    const float lambda = trick->explored ? 0 : 0.6f;
    lesson made = {.deal = trick->deal, .setting = setting};
    float chances[POINT_STEPS];
    find_chances(self, &trick->forecast, chances);
    for (unsigned output = 0; output < POINT_STEPS; output++) {
        made.target[output] = NO_TARGET;
    }
    for (int step = 0; step < POINT_STEPS; step++) {
        const int goal = 5 * (step + 1);
        const int output = critic_output(&trick->forecast, goal);
        if (output < 0) {
            ahead[step] = goal <= trick->deal.points ? 1 : 0;
        } else {
            made.target[output] = (int16_t)(ahead[step] * CERTAIN);
            ahead[step] = chances[output] + lambda * (ahead[step] - chances[output]);
        }
    }
    /* Nobody asks the critic about the last card. */
    if (!trick->explored && leitai_tractor_size(trick->deal.hands[0]) > 1) {
        lessons[remembered++ % LESSONS] = made;
    }
}

static void study(school *self, const lesson *taught) {
    learner *net = &self->learners[CRITIC];
    critic_forecast forecast;
    float errors[POINT_STEPS];
    critic_read(taught->setting, &taught->deal, &forecast);
    find_chances(self, &forecast, errors);
    for (unsigned output = 0; output < POINT_STEPS; output++) {
        const float error = errors[output] - (float)taught->target[output] / CERTAIN;
        errors[output] = taught->target[output] == NO_TARGET ? 0 : error;
    }
    layer_gradient pool;
    layer_gradient table = {{0}};
    learner_add_head(net, &forecast.run, errors, &pool);
    for (unsigned i = 0; i < forecast.inputs.groups; i++) {
        layer_gradient group;
        for (unsigned unit = 0; unit < NET_WIDE; unit++) {
            group.unit[unit] = forecast.group_sum[i].unit[unit] > 0 ? pool.unit[unit] : 0;
        }
        lanes_add_scaled(table.unit, group.unit, 1, NET_WIDE);
        learner_add_rows(net, &forecast.inputs.group[i], &group);
    }
    learner_add_rows(net, &forecast.inputs.table, &table);
}

void teach_critic(school *self, const round_setting *setting, const trick_start *tricks,
                  unsigned count, int points) {
    const uint64_t before = remembered;
    float ahead[POINT_STEPS];
    for (int step = 0; step < POINT_STEPS; step++) {
        ahead[step] = points >= 5 * (step + 1) ? 1 : 0;
    }
    for (const trick_start *trick = tricks + count; trick-- > tricks;) {
        const float miss = critic_chance(setting, &trick->forecast, 80) - (points >= 80 ? 1.0f : 0);
        self->critic_error += miss * miss;
        self->forecasts++;
        remember(self, setting, trick, ahead);
    }
    /* Older lessons come from a much weaker policy and critic. */
    const uint32_t recent = remembered / 8 < LESSONS ? (uint32_t)(remembered / 8 + 1) : LESSONS;
    for (uint64_t i = 0; i < LOOKS * (remembered - before); i++) {
        study(self, &lessons[(remembered - 1 - random_below(&self->rng, recent)) % LESSONS]);
    }
}
