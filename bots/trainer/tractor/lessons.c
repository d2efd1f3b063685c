#include "bots/trainer/tractor/lessons.h"

#include "bots/search/chance.h"
#include "bots/search/lanes.h"
#include "bots/search/tractor/guess.h"
#include "engine/random.h"
#include "engine/tractor/tractor.h"

/* ---- The policy ---- */

/* 1 for the best choice, and less the further one is behind. */
static float closeness(float worth, float best) {
    return net_exp((worth - best) / 0.15f);
}

static float best_of(const float *worth, unsigned count) {
    float best = worth[0];
    for (unsigned i = 1; i < count; i++) {
        best = worth[i] > best ? worth[i] : best;
    }
    return best;
}

trials choose_trials(school *self, const float *worth, unsigned count, unsigned made,
                     float keenness) {
    const float least = 0.04f; /* so that no move is written off for good */
    const float best = best_of(worth, count);
    const unsigned first = random_below(&self->rng, count);
    trials tried = {.count = 1, .choice = {made}};
    for (unsigned step = 0; step < count && tried.count < MAX_TRIED; step++) {
        const unsigned i = (first + step) % count;
        const float chance = keenness * (closeness(worth[i], best) + least);
        if (i != made && random_share(&tractor_game.helpers, &self->rng) < chance) {
            tried.choice[tried.count++] = i;
        }
    }
    return tried;
}

/* Close choices count for most: how bad a blunder is matters little. */
static void find_errors(const float *worth, unsigned count, const trials *tried, float *errors) {
    const float best = best_of(worth, count);
    float weight[MAX_TRIED];
    float total = 0;
    float mean = 0;
    for (unsigned i = 0; i < tried->count; i++) {
        errors[i] = worth[tried->choice[i]] - tried->worth[i];
        weight[i] = 0.25f + closeness(worth[tried->choice[i]], best);
        total += weight[i];
        mean += weight[i] * errors[i];
    }
    for (unsigned i = 0; i < tried->count; i++) {
        errors[i] = weight[i] * (errors[i] - mean / total);
    }
}

void teach_policy(school *self, const policy_ranking *ranking, const trials *tried) {
    learner *net = &self->learners[POLICY];
    float errors[MAX_TRIED];
    find_errors(ranking->worth, ranking->choices.count, tried, errors);
    layer_gradient table = {{0}};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        layer_gradient sum = {{0}};
        bool used = false;
        for (unsigned i = 0; i < tried->count; i++) {
            if (ranking->group[tried->choice[i]] == group) {
                learner_add_run(net, &ranking->run[tried->choice[i]], &errors[i], &sum);
                used = true;
            }
        }
        if (used) {
            learner_add_rows(net, &ranking->group_inputs[group], &sum);
            lanes_add_scaled(table.unit, sum.unit, 1, NET_WIDE);
        }
    }
    learner_add_rows(net, &ranking->table_inputs, &table);
}

void teach_declaring(school *self, const declare_ranking *ranking, const trials *tried) {
    float errors[MAX_TRIED];
    find_errors(ranking->worth, ranking->count, tried, errors);
    for (unsigned i = 0; i < tried->count; i++) {
        learner_add_run(&self->learners[POLICY], &ranking->run[tried->choice[i]], &errors[i], NULL);
    }
}

/* ---- The belief ---- */

static void count_guess(const seat_sight *sight, const tractor_guess *guess, unsigned group,
                        float sign, float *errors) {
    const leitai_view *view = sight->table.view;
    for (unsigned pile = 0; pile < PILES; pile++) {
        errors[belief_length_output(pile, guess->length[pile][group])] += sign;
        for (uint64_t rest = view->unseen.a & sight->table.faces[group]; rest; rest &= rest - 1) {
            const unsigned copies = guess->copies[pile][lowest_bit(rest)];
            if (copies > 0) {
                errors[belief_card_output(view, pile, lowest_bit(rest), copies)] += sign;
            }
        }
    }
}

void teach_belief(school *self, const seat_sight *sight, const leitai_sim *real) {
    tractor_belief belief;
    tractor_guess truth;
    belief_form(sight, &belief);
    guess_read(&truth, sight, real);
    tractor_guess drawn = truth;
    guess_stir(&drawn, sight->setting, &belief, 5, &self->rng);
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        if (sight->table.unseen[group] > 0) {
            float errors[PILES * PILE_OUTPUTS] = {0};
            count_guess(sight, &truth, group, -1, errors);
            count_guess(sight, &drawn, group, 1, errors);
            learner_add_run(&self->learners[BELIEF], &belief.run[group], errors, NULL);
        }
    }
}
