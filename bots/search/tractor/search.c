/* The policy proposes some moves, and they race in deals drawn from the belief. */
#include "search.h"

#include "../chance.h"
#include "../race.h"
#include "../trained.h"
#include "declare.h"
#include "guess.h"
#include "playout.h"
#include "policy.h"

#include <string.h>

enum {
    BURIAL_SHARES = 4, /* of effort: a deal has one burial, and it has many rivals */
    MAX_PLAYS = 8,
    WIDER_FROM = 12,  /* cards in hand */
    PLAY_OUT_FROM = 5 /* likewise */
};

/* In the units of the stakes, where a point is worth about 0.08. */
static const race_rules rules = {
    .policy_error = 0.25f, .trial_error = 0.03f, .upset = 1.5f, .indifference = 0.3f};

typedef struct search {
    round_setting setting;
    round_tells tells;
    seat_sight sight;
    leitai_move move[MAX_RUNNERS];
    race moves;
} search;

static void enter(search *self, leitai_move move, float believed) {
    self->move[self->moves.count] = move;
    race_enter(&self->moves, believed);
}

static void enter_plays(search *self, bool late) {
    /* Plays that the policy ranks lower are not tried. Its errors grow as the hands shrink. */
    const float margin =
        leitai_tractor_size(self->sight.table.view->hand) > WIDER_FROM ? 0.4f : 0.8f;
    policy_ranking ranking;
    policy_rank(&self->sight, &ranking);
    policy_widen(&self->sight, &ranking);
    uint64_t entered = 0;
    while (self->moves.count < MAX_PLAYS && self->moves.count < ranking.choices.count) {
        unsigned next = lowest_bit(~entered);
        for (unsigned i = next; i < ranking.choices.count; i++) {
            next = !(entered >> i & 1) && ranking.worth[i] > ranking.worth[next] ? i : next;
        }
        if (!late && ranking.worth[next] < ranking.worth[ranking.best] - margin) {
            break;
        }
        entered |= UINT64_C(1) << next;
        enter(self, ranking.choices.move[next], ranking.worth[next]);
    }
}

typedef struct burial_draw {
    seat_sight sight;
    uint64_t *rng;
    float noise;
    float regret; /* the policy's, over the cards so far */
} burial_draw;

static leitai_move pick_with_noise(const tractor_table *table, void *context) {
    burial_draw *draw = context;
    policy_ranking ranking;
    draw->sight.table = *table;
    policy_rank(&draw->sight, &ranking);
    unsigned picked = 0;
    float most = 0;
    for (unsigned i = 0; i < ranking.choices.count; i++) {
        const float worth = ranking.worth[i] + draw->noise * random_share(table->host, draw->rng);
        if (i == 0 || worth > most) {
            picked = i;
            most = worth;
        }
    }
    draw->regret += ranking.worth[ranking.best] - ranking.worth[picked];
    return ranking.choices.move[picked];
}

/* The policy's own burial, and others that it makes under more and more noise. */
static void enter_burials(search *self, uint32_t work, uint64_t *rng) {
    const tractor_table *table = &self->sight.table;
    const unsigned draws = work < 3 * MAX_RUNNERS ? 1 + work : 3 * MAX_RUNNERS;
    for (unsigned i = 0; i < draws && self->moves.count < MAX_RUNNERS; i++) {
        burial_draw draw = {self->sight, rng, i ? 0.1f + 0.008f * (float)i : 0, 0};
        const leitai_move move = choices_bury(table->host, table->view, pick_with_noise, &draw);
        bool is_new = true;
        for (unsigned j = 0; j < self->moves.count; j++) {
            is_new &= memcmp(&self->move[j].cards, &move.cards, sizeof move.cards) != 0;
        }
        if (is_new) {
            enter(self, move, -draw.regret / 2);
        }
    }
}

static void run_race(search *self, unsigned tricks, uint64_t effort, uint64_t *rng) {
    const leitai_host *host = self->setting.host;
    const leitai_view *view = self->sight.table.view;
    const round_stakes stakes = stakes_of(view);
    playout trial = {.setting = &self->setting, .stakes = &stakes, .tricks = tricks};
    race *moves = &self->moves;
    tractor_belief belief;
    SIM_SPACE(world, host);
    belief_form(&self->sight, &belief);
    for (unsigned deal = 0; moves->count > 1; deal++) {
        guess_deal(&self->sight, &belief, rng, world);
        trial.effort += leitai_tractor_size(view->unseen);
        float worth[MAX_RUNNERS];
        for (unsigned i = 0; i < moves->count; i++) {
            worth[i] = playout_worth(&trial, world, self->tells, &self->move[moves->running[i]]);
            worth[i] *= seat_defends(view, view->seat) ? -1 : 1;
        }
        race_add_deal(moves, worth);
        if ((deal + 1) % DEALS_A_ROUND == 0) {
            race_review(moves);
            moves->count = trial.effort < effort ? moves->count : 1;
        }
    }
}

leitai_move search_tractor(const leitai_host *host, const leitai_view *view, uint32_t work,
                           uint64_t *rng) {
    const mind *nets = trained_mind(LEITAI_TRACTOR);
    if (view->phase == LEITAI_DECLARE) {
        declare_ranking ranking;
        declare_rank(host, nets, view, &ranking);
        return ranking.move[ranking.best];
    }
    const bool buries = view->phase == LEITAI_BURY;
    const bool late = leitai_tractor_size(view->hand) <= PLAY_OUT_FROM;
    search self = {.setting = setting_of(host, nets, view),
                   .sight = {.setting = &self.setting, .tells = &self.tells},
                   .moves = race_start(rules, work)};
    tells_update(&self.tells, &self.setting, view);
    table_read(&self.sight.table, host, view);
    if (buries) {
        enter_burials(&self, work, rng);
    } else {
        enter_plays(&self, late);
    }
    if (self.moves.count > 1) {
        run_race(&self, late ? 0 : race_depth(work),
                 race_effort(work) * (buries ? BURIAL_SHARES : 1), rng);
    }
    return self.move[self.moves.running[0]];
}
