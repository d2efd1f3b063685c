/* Trains the Dou Dizhu networks of `search` from nothing, by games of the policy against itself. */
#include "bots/search/chance.h"
#include "bots/search/doudizhu/mind.h"
#include "bots/trainer/course.h"
#include "engine/doudizhu/doudizhu.h"
#include "engine/random.h"

static const leitai_host *const host = &doudizhu_game.helpers;
static dz_referee referee;

/* The share of what really followed a move that goes into a target; the rest is the critic's. */
static const float critic_hindsight = 0.7f, policy_hindsight = 0.5f;
static const float exploration = 0.03f;  /* how often a move is played in spite of the policy */
static const float least_weight = 0.04f; /* of a move that the policy would never play */

enum {
    PACK_SIZE = 54,
    DEALT = 17,
    MAX_DECISIONS = 160,
    BEST_TRIED = 3,
    MAX_TRIED = BEST_TRIED + 1
};

/* A choice that the critic has looked at, with the real hands. */
typedef struct trial {
    const dz_choice *choice;
    float chance; /* that the policy picks it */
    dz_table table;
    dz_outlook outlook;
    net_run run;
} trial;

typedef struct decision {
    dz_choices choices;
    trial tried[MAX_TRIED];
    unsigned count, seat;
    trial *played;
    bool explored; /* the move was not the policy's */
} decision;

/* A move worth this much less is played 1 / e as often. */
static float temperature(const school *self) {
    return 0.015f + 0.035f * self->to_go;
}

static dz_table deal(school *self) {
    uint8_t pack[PACK_SIZE];
    uint64_t piles[DZ_SEATS + 1] = {0};
    for (unsigned card = 0; card < PACK_SIZE; card++) {
        pack[card] = (uint8_t)(card / 4 + (card == PACK_SIZE - 1));
    }
    for (unsigned left = PACK_SIZE; left > 0; left--) {
        const unsigned drawn = random_below(&self->rng, left);
        piles[(left - 1) / DEALT] += UINT64_C(1) << (4 * pack[drawn]);
        pack[drawn] = pack[left - 1];
    }
    /* With bidding, the landlord tends to have the best hand. */
    const bool auction = random_below(&self->rng, 5) == 0;
    for (unsigned seat = 1; auction && seat < DZ_SEATS; seat++) {
        if (dz_plan_hand(piles[seat]).cost < dz_plan_hand(piles[0]).cost) {
            const uint64_t better = piles[seat];
            piles[seat] = piles[0];
            piles[0] = better;
        }
    }
    piles[0] += piles[DZ_SEATS];
    return dz_table_of_deal(piles, piles[DZ_SEATS]);
}

/* The policy's favourites, and one other move so that none is written off for good. */
static void try_choices(school *self, const dz_table *table, decision *at) {
    dz_choice *const *ranked = at->choices.ranked;
    const unsigned count = at->choices.count;
    unsigned favourites = 1;
    while (favourites < count && favourites < BEST_TRIED &&
           ranked[favourites]->worth > ranked[0]->worth - 4 * temperature(self)) {
        favourites++;
    }
    at->count = favourites + (favourites < count);
    float total = 0;
    for (unsigned i = 0; i < at->count; i++) {
        trial *tried = &at->tried[i];
        tried->choice = ranked[i < favourites ? i : i + random_below(&self->rng, count - i)];
        tried->chance = net_exp((tried->choice->worth - ranked[0]->worth) / temperature(self));
        tried->table = *table;
        tried->table.bombs = 0;
        dz_play(&referee, &tried->table, &tried->choice->move, &tried->choice->after);
        tried->outlook = dz_appraise(&self->nets, &tried->table, &tried->run);
        total += tried->chance;
    }
    for (unsigned i = 0; i < at->count; i++) {
        at->tried[i].chance /= total;
    }
}

/* A wild seat often plays the choice that was tried at random. */
static void pick_move(school *self, decision *at, bool wild) {
    unsigned pick = 0;
    float point = random_share(host, &self->rng);
    while (pick + 1 < at->count && point >= at->tried[pick].chance) {
        point -= at->tried[pick++].chance;
    }
    at->explored = at->count > 1 && random_share(host, &self->rng) < (wild ? 0.6f : exploration);
    if (at->explored) {
        pick = wild ? at->count - 1 : 1 + random_below(&self->rng, at->count - 1);
    }
    at->played = &at->tried[pick];
}

/* Makes the real hand likelier, and one that the belief draws less so. */
static void teach_belief(school *self, const dz_table *table) {
    net_run run;
    dz_belief belief;
    dz_form_belief(&self->nets, table, &run, &belief);
    const uint64_t hands[2] = {table->plan[dz_next(table->seat)].hand,
                               dz_draw_hand(host, &belief, &self->rng)};
    float errors[DZ_BELIEF_OUTPUTS] = {0};
    for (unsigned drawn = 0; drawn < 2; drawn++) {
        for (unsigned rank = 0; rank < DZ_RANKS; rank++) {
            const float sign = drawn ? 1 : -1;
            errors[dz_belief_output(0, rank, dz_count(hands[drawn], rank))] += sign;
            errors[dz_belief_output(1, rank, dz_count(belief.unseen - hands[drawn], rank))] += sign;
        }
    }
    learner_add_run(&self->learners[BELIEF], &run, errors, NULL);
}

/* Pulls the differences between the choices' worths towards those that the critic sees, most of all
 * among the moves that the policy would play. */
static void teach_policy(school *self, const decision *at, dz_outlook surprise) {
    float weight[MAX_TRIED], error[MAX_TRIED];
    float total = 0, mean = 0;
    for (unsigned i = 0; i < at->count; i++) {
        const trial *tried = &at->tried[i];
        error[i] = tried->choice->worth - dz_utility(tried->outlook, at->seat);
        if (tried == at->played) {
            error[i] -= policy_hindsight * dz_utility(surprise, at->seat);
        }
        weight[i] = tried->chance + least_weight;
        total += weight[i];
        mean += weight[i] * error[i];
    }
    layer_gradient shared = {{0}};
    for (unsigned i = 0; i < at->count; i++) {
        const float pull = weight[i] * (error[i] - mean / total);
        learner_add_run(&self->learners[POLICY], &at->tried[i].choice->run, &pull, &shared);
    }
    learner_add_rows(&self->learners[POLICY], &at->choices.known, &shared);
}

static void teach_critic(school *self, const trial *played, dz_outlook surprise) {
    const float bonus = surprise.score / (float)(1u << played->table.bombs) - surprise.win;
    /* Scores have a long tail, which must not drown the wins. */
    const float clipped = bonus < -2 ? -2 : bonus > 2 ? 2 : bonus;
    const float errors[] = {-surprise.win, dz_any_bombs(&played->table) ? -0.3f * clipped : 0};
    learner_add_run(&self->learners[CRITIC], &played->run, errors, NULL);
    self->critic_error += surprise.win * surprise.win;
}

/* Goes back through the game. A table's target is the critic's mean over the policy's moves from
 * it, corrected by a share of how the move that was played turned out (a lambda-return). */
static void learn(school *self, const decision *game, unsigned length) {
    dz_outlook target = {0};
    for (unsigned i = length; i-- > 0;) {
        const decision *at = &game[i];
        const trial *played = at->played;
        dz_outlook surprise = {0};
        if (i + 1 < length) {
            surprise.win = target.win - played->outlook.win;
            surprise.score =
                target.score * (float)(1u << played->table.bombs) - played->outlook.score;
            teach_critic(self, played, surprise);
        }
        if (at->count > 1) {
            teach_policy(self, at, surprise);
        }
        const float lambda = at->explored ? 0 : critic_hindsight;
        target = (dz_outlook){lambda * surprise.win, lambda * surprise.score};
        for (const trial *tried = at->tried; tried < at->tried + at->count; tried++) {
            target.win += tried->chance * tried->outlook.win;
            target.score += tried->chance * tried->outlook.score;
        }
    }
}

static void play_and_learn(school *self) {
    static decision game[MAX_DECISIONS];
    const dz_table start = deal(self);
    const dz_table *table = &start;
    /* One game in sixteen has a wild side, so that the tables that weak bots make are not new. */
    const unsigned wild_side = random_below(&self->rng, 32);
    unsigned length = 0;
    while (!dz_is_over(table)) {
        decision *at = &game[length++];
        at->seat = table->seat;
        if (random_below(&self->rng, 8) == 0) {
            teach_belief(self, table);
        }
        dz_rank_moves(&self->nets, &referee, table, &at->choices);
        try_choices(self, table, at);
        pick_move(self, at, wild_side == (table->seat == 0));
        table = &at->played->table;
    }
    learn(self, game, length);
    self->lone_wins += table->last.seat == 0;
    self->forecasts += length;
}

int main(int argc, char **argv) {
    static const course plan = {.program = "train_doudizhu",
                                .lone_side = "landlord",
                                .shapes = dz_shapes,
                                .batch = {48, 48, 192},
                                .rate = {0.0015f, 0.0015f, 0.002f},
                                .play_and_learn = play_and_learn};
    static leitai_rules rules;
    rules = rule_book_start(&doudizhu_game.rules, LEITAI_DOUDIZHU, NULL);
    referee = (dz_referee){.host = host, .view.rules = &rules};
    return course_run(&plan, argc, argv);
}
