/* Actor and critic: a move is made likelier if the forecast rose after it, and each forecast is
 * drawn towards the later ones (generalised advantage estimation, and TD(lambda)). */
#include "episode.h"

#include "bots/search/tractor_world.h"
#include "engine/random.h"

#include <math.h>
#include <string.h>

/* How much each further trick's surprise counts. */
static const float POLICY_LAMBDA = 0.7f;
static const float VALUE_LAMBDA = 0.7f;

static leitai_move pick_best(const tractor_table *table, void *context) {
    const episode *deal = context;
    policy_ranking ranking;
    policy_rank(deal->policy.weights, table, &ranking);
    return ranking.choices.move[ranking.best];
}

/* Any choice but `barred`, by their chances, which add up to `total`. */
static unsigned draw_choice(const decision *made, unsigned barred, float total, uint64_t *rng) {
    float draw = total * (float)random_below(rng, 1 << 24) / (1 << 24);
    unsigned drawn = 0;
    for (unsigned i = 0; i < made->ranking.choices.count && draw >= 0; i++) {
        if (i != barred) {
            drawn = i;
            draw -= made->chance[i];
        }
    }
    return drawn;
}

static leitai_move pick_by_chance(const tractor_table *table, void *context) {
    episode *deal = context;
    decision *made = &deal->decisions[deal->decision_count];
    const policy_ranking *ranking = &made->ranking;
    policy_rank(deal->policy.weights, table, &made->ranking);
    float total = 0;
    for (unsigned i = 0; i < ranking->choices.count; i++) {
        made->chance[i] = expf(fmaxf(ranking->score[i] - ranking->score[ranking->best], -30));
        total += made->chance[i];
    }
    for (unsigned i = 0; i < ranking->choices.count; i++) {
        made->chance[i] /= total;
    }
    made->chosen = draw_choice(made, MAX_CHOICES, 1, &deal->rng);
    made->stage = deal->stages - 1;
    made->attacks = !seat_defends(table->view, table->view->seat);
    deal->decision_count += ranking->choices.count > 1;
    return ranking->choices.move[made->chosen];
}

static void begin_stage(episode *deal, const leitai_host *host, const leitai_sim *round) {
    leitai_view view = {.size = sizeof view};
    host->sim_view(round, &view);
    value_describe(host, round, &view, &deal->position[deal->stages]);
    deal->forecast[deal->stages] =
        value_forecast(deal->value.weights, &deal->position[deal->stages]);
    deal->stages++;
}

/* The evaluator cannot read 33 cards, so a burial is measured against the policy's favourite. */
static void bury(episode *deal, const leitai_host *host, leitai_sim *round) {
    leitai_view view = {.size = sizeof view};
    host->sim_view(round, &view);
    WORLD_SPACE(copy, host);
    memcpy(copy, round, host->sim_size);
    const leitai_move favourite = choices_bury(host, &view, pick_best, deal);
    host->sim_play(copy, &favourite);
    begin_stage(deal, host, copy);

    const leitai_move drawn = choices_bury(host, &view, pick_by_chance, deal);
    host->sim_play(round, &drawn);
}

void episode_play(episode *deal, const leitai_host *host, leitai_sim *round) {
    deal->decision_count = 0;
    deal->stages = 0;
    bury(deal, host, round);
    leitai_view view = {.size = sizeof view};
    while (host->sim_view(round, &view)) {
        if (view.leader == view.seat) {
            begin_stage(deal, host, round);
        }
        tractor_table table;
        table_read(&table, host, &view);
        const leitai_move move = pick_by_chance(&table, deal);
        host->sim_play(round, &move);
    }
    deal->forecast[deal->stages] = fminf((float)host->sim_points(round), 240);
}

/* The policy gradient raises the chosen move against all the others by their chances. One rival,
 * drawn by those chances, does the same on average at a fraction of the cost. */
static void teach_policy(episode *deal, const decision *made, float advantage, float exploring) {
    const policy_ranking *ranking = &made->ranking;
    const float doubt = 1 - made->chance[made->chosen];
    if (doubt < 0.002f) {
        return;
    }
    float mean_score = 0;
    for (unsigned i = 0; i < ranking->choices.count; i++) {
        mean_score += made->chance[i] * ranking->score[i];
    }
    const float push =
        doubt * (advantage + exploring * (mean_score - ranking->score[made->chosen]));
    const unsigned rival = draw_choice(made, made->chosen, doubt, &deal->rng);
    net_layer context = {{0}};
    net_layer context_push = {{0}};
    net_feed(deal->policy.weights, &ranking->context, &context);
    learner_push(&deal->policy, &context, &ranking->move[made->chosen], 1, push, &context_push);
    learner_push(&deal->policy, &context, &ranking->move[rival], 1, -push, &context_push);
    learner_push_inputs(&deal->policy, &ranking->context, &context_push);
}

static void teach_value(learner *net, const value_position *position, float error) {
    net_layer context = {{0}};
    net_layer context_push = {{0}};
    net_feed(net->weights, &position->context, &context);
    learner_push(net, &context, position->group, position->groups, error / position->scale,
                 &context_push);
    learner_push_inputs(net, &position->context, &context_push);
}

float episode_learn(episode *deal, float exploring) {
    float advantage[MAX_TRICKS + 2] = {0};
    float error = 0;
    for (unsigned stage = deal->stages; stage-- > 0;) {
        const float surprise = deal->forecast[stage + 1] - deal->forecast[stage];
        advantage[stage] = surprise + POLICY_LAMBDA * advantage[stage + 1];
        error = surprise + VALUE_LAMBDA * error;
        if (stage > 0) {
            teach_value(&deal->value, &deal->position[stage], error);
        }
    }
    for (unsigned i = 0; i < deal->decision_count; i++) {
        const decision *made = &deal->decisions[i];
        const float gain = made->attacks ? advantage[made->stage] : -advantage[made->stage];
        teach_policy(deal, made, gain, exploring);
    }
    const float miss = deal->forecast[deal->stages] - deal->forecast[1];
    return miss * miss;
}
