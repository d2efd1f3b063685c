#include "bots/trainer/course.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORTS = 20 };

static int whole_within(float value, float limit) {
    return (int)lrintf(fmaxf(-limit, fminf(limit, value)));
}

/* In the smallest step that reaches its largest weight. */
static void write_row(FILE *file, const float *weights) {
    int unit[NET_WIDE];
    int step = 1;
    for (size_t i = 0; i < NET_WIDE; i++) {
        unit[i] = whole_within(weights[i] * NET_ONE, INT8_MAX * UINT8_MAX);
        step = abs(unit[i]) > INT8_MAX * step ? (abs(unit[i]) - 1) / INT8_MAX + 1 : step;
    }
    fputc(step, file);
    for (size_t i = 0; i < NET_WIDE; i++) {
        fputc(whole_within((float)unit[i] / (float)step, INT8_MAX), file);
    }
}

static void write_weights(FILE *file, const learner *net) {
    for (size_t row = 0; row < net->net.shape.rows; row++) {
        write_row(file, net->weights + row * NET_WIDE);
    }
    for (size_t i = 0; i < net_head_weights(net->net.shape); i++) {
        const uint16_t stored = (uint16_t)whole_within(net->net.heads[i] * HEAD_ONE, INT16_MAX);
        fputc(stored & 255, file);
        fputc(stored >> 8, file);
    }
}

/* By way of another name, so that a full disk or an interruption leaves a whole file. */
static bool save(const school *self, const char *path) {
    char partial[PATH_MAX];
    snprintf(partial, sizeof partial, "%s.part", path);
    FILE *file = fopen(partial, "wb");
    if (!file) {
        return false;
    }
    for (unsigned net = 0; net < NETS; net++) {
        write_weights(file, &self->learners[net]);
    }
    const bool written = !ferror(file);
    return fclose(file) == 0 && written && rename(partial, path) == 0;
}

static bool train(const course *plan, school *self, unsigned long games, const char *path) {
    unsigned long reported = 0;
    for (unsigned long game = 1; game <= games; game++) {
        self->to_go = 1 - (float)game / (float)games;
        plan->play_and_learn(self);
        for (unsigned net = 0; net < NETS; net++) {
            if (game % plan->batch[net] == 0) {
                learner_step(&self->learners[net], plan->rate[net] * self->to_go);
            }
        }
        if (game * REPORTS % games < REPORTS) {
            fprintf(stderr, "%lu games: the %s wins %.3f, the critic's squared error is %.5f\n",
                    game, plan->lone_side, self->lone_wins / (double)(game - reported),
                    self->critic_error / self->forecasts);
            self->lone_wins = self->critic_error = self->forecasts = 0;
            reported = game;
            if (!save(self, path)) {
                return false;
            }
        }
    }
    return true;
}

int course_run(const course *plan, int argc, char **argv) {
    char *end = NULL;
    const long games = argc == 3 ? strtol(argv[1], &end, 10) : 0;
    if (games <= 0 || games > INT32_MAX || *end) {
        fprintf(stderr, "usage: %s GAMES WEIGHTS_FILE\n", plan->program);
        return 2;
    }
    school self = {0};
    bool fine = true;
    for (unsigned net = 0; net < NETS && fine; net++) {
        fine = learner_init(&self.learners[net], plan->shapes[net], &self.rng);
        self.nets.net[net] = self.learners[net].net;
    }
    fine = fine && train(plan, &self, (unsigned long)games, argv[2]);
    if (!fine) {
        fprintf(stderr, "%s: %s: %s\n", plan->program, argv[2], strerror(errno));
    }
    for (unsigned net = 0; net < NETS; net++) {
        learner_destroy(&self.learners[net]);
    }
    return fine ? 0 : 1;
}
