/* The policy proposes a few moves, and they race in deals that fit the evidence. In each, every
 * seat plays on by the policy, from its own cards alone, while the critic says how things stand. */
#include "search.h"

#include "../race.h"
#include "../trained.h"
#include "bid.h"
#include "ending.h"
#include "evidence.h"

enum { PLIES_A_STEP = 4, ENDING_CARDS = 12 /* in all three hands */ };
_Static_assert(ENDING_CARDS - 2 <= DZ_MAX_ENDING, "the solver must have room for any one hand");

_Static_assert((int)DZ_MAX_CHOICES <= (int)MAX_RUNNERS, "every choice may race");

/* In the units of dz_utility. */
static const race_rules rules = {
    .policy_error = 0.1f, .trial_error = 0.012f, .upset = 0.6f, .indifference = 0.15f};

typedef struct search {
    const mind *nets;
    dz_referee referee;
    dz_table table;
    const dz_choices *choices;
    dz_evidence evidence;
    dz_solver solver;
    bool ending;
    unsigned steps; /* of a trial; the critic is asked after each, and its answers averaged */
    float greed;    /* for bombs, beyond dz_utility's */
    race moves;     /* numbered by their place in the policy's ranking */
} search;

static float take_step(search *self, dz_table *table) {
    dz_choices choices;
    for (unsigned ply = 0; ply < PLIES_A_STEP && !dz_is_over(table); ply++) {
        dz_rank_moves(self->nets, &self->referee, table, &choices);
        dz_play(&self->referee, table, &choices.ranked[0]->move, &choices.ranked[0]->after);
    }
    net_run run;
    self->referee.effort += dz_is_over(table) ? 1 : 3;
    const dz_outlook outlook = dz_appraise(self->nets, table, &run);
    return dz_utility(outlook, self->table.seat) +
           self->greed * dz_for_seat(outlook.score - outlook.win, self->table.seat);
}

static float play_on(search *self, dz_table *table) {
    float total = 0;
    for (unsigned step = 0; step < self->steps; step++) {
        total += take_step(self, table);
    }
    return total / (float)self->steps;
}

/* The solver never misses a forced win, but it credits every seat with seeing all hands. So in an
 * ending it has half the say. Under 1 Elo, as the policy seldom errs this late. */
static float try_move(search *self, dz_table table, const dz_choice *choice) {
    dz_play(&self->referee, &table, &choice->move, &choice->after);
    if (!self->ending) {
        return play_on(self, &table);
    }
    const uint64_t nodes = self->solver.nodes;
    const bool wins = dz_landlord_wins(&self->solver, &table) == (self->table.seat == 0);
    self->referee.effort += (self->solver.nodes - nodes) / 4;
    return ((wins ? 1.0f : -1.0f) + play_on(self, &table)) / 2;
}

static dz_table imagine_deal(search *self, unsigned draws, uint64_t *rng) {
    dz_table table = self->table;
    const unsigned next = dz_next(table.seat);
    const uint64_t hand = dz_draw_likely_hand(&self->evidence, draws, rng);
    table.plan[next] = dz_recall_plan(&self->referee, hand);
    table.plan[dz_next(next)] = dz_recall_plan(&self->referee, self->evidence.belief.unseen - hand);
    return table;
}

/* Once the game is all but won, it takes more trouble to play its bombs. */
static float choose_greed(search *self, uint64_t *rng) {
    enum { DEALS = 16 };
    float prospect = 0;
    for (unsigned i = 0; i < DEALS; i++) {
        const dz_table table = imagine_deal(self, 1, rng);
        net_run run;
        prospect += dz_for_seat(dz_appraise(self->nets, &table, &run).win, table.seat) / DEALS;
    }
    return prospect > 0.6f ? prospect - 0.6f : 0;
}

static void try_deal(search *self, uint64_t *rng) {
    /* A longer trial deserves a better deal. */
    const dz_table table = imagine_deal(self, self->steps * (self->steps + 1) / 2, rng);
    float utility[DZ_MAX_CHOICES];
    for (unsigned i = 0; i < self->moves.count; i++) {
        utility[i] = try_move(self, table, self->choices->ranked[self->moves.running[i]]);
    }
    race_add_deal(&self->moves, utility);
}

static void enter_moves(search *self) {
    /* Moves that the policy ranks lower are not tried. Now and then one of them is far the best. */
    const float margin = 0.12f * (float)self->steps;
    dz_choice *const *ranked = self->choices->ranked;
    for (unsigned i = 0; i < self->choices->count; i++) {
        if (self->ending || ranked[i]->worth >= ranked[0]->worth - margin) {
            race_enter(&self->moves, ranked[i]->worth);
        }
    }
}

leitai_move search_doudizhu(const leitai_host *host, const leitai_view *view, uint32_t work,
                            uint64_t *rng) {
    if (view->phase == LEITAI_BID) {
        return dz_search_bid(host, view, rng);
    }
    dz_choices choices;
    search self = {.nets = trained_mind(LEITAI_DOUDIZHU),
                   .moves = race_start(rules, work),
                   .steps = race_depth(work),
                   .choices = &choices,
                   .referee = {.host = host, .view = *view},
                   .table = dz_table_of_view(view),
                   .ending = dz_size(view->hand.a + view->unseen.a) <= ENDING_CARDS};
    self.solver.referee = &self.referee;
    dz_rank_moves(self.nets, &self.referee, &self.table, &choices);
    enter_moves(&self);
    if (self.moves.count == 1) {
        return choices.ranked[0]->move;
    }
    dz_gather_evidence(&self.evidence, self.nets, &self.referee, view);
    self.greed = choose_greed(&self, rng);
    while (self.moves.count > 1 && self.referee.effort < race_effort(work)) {
        for (unsigned i = 0; i < DEALS_A_ROUND; i++) {
            try_deal(&self, rng);
        }
        race_review(&self.moves);
    }
    return choices.ranked[self.moves.running[0]]->move;
}
