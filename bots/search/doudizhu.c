/* The policy proposes a few moves. Each is tried in the same imagined deals: every seat plays on by
 * the policy, from its own cards alone, until the critic says how things stand. A move drops out
 * once it is clearly no better than the best.
 *
 * The policy alone is about 80 Elo above `planner`. At a `work` of 20, the trials add 21 +- 8.
 */
#include "doudizhu.h"

#include "doudizhu_bid.h"
#include "doudizhu_ending.h"
#include "doudizhu_mind.h"

enum {
    EFFORT_PER_WORK = 200,
    DEALS_A_ROUND = 8,
    PLIES = 4,        /* decisions played out before the critic is asked */
    ENDING_CARDS = 12 /* in all three hands */
};
_Static_assert(ENDING_CARDS - 2 <= DZ_MAX_ENDING, "the solver must have room for any one hand");

/* In the units of dz_utility. */
static const float margin = 0.2f;        /* moves that the policy ranks lower are not tried */
static const float policy_error = 0.04f; /* typical, between two close moves */
static const float trial_error = 0.015f; /* what no number of trials would take away */
static const float indifference = 0.004f;

typedef struct search {
    const dz_mind *mind;
    dz_referee referee;
    dz_table table;
    const dz_choices *choices;
    dz_belief belief;
    dz_solver solver;
    bool ending;
    float greed;     /* for bombs, beyond dz_utility's */
    uint64_t effort; /* roughly, runs of a network */

    /* Choices by their place in the policy's ranking. */
    unsigned racing[DZ_MAX_CHOICES], racers; /* the best so far comes first */
    float deals, total[DZ_MAX_CHOICES];
    float squared_gaps[DZ_MAX_CHOICES][DZ_MAX_CHOICES];
} search;

static float play_on(search *self, dz_table *table) {
    dz_choices choices;
    for (unsigned ply = 0; ply < PLIES && !dz_is_over(table); ply++) {
        dz_rank_moves(self->mind, &self->referee, table, &choices);
        dz_play(&self->referee, table, &choices.ranked[0]->move, &choices.ranked[0]->after);
        self->effort += choices.count + 2;
    }
    dz_run run;
    self->effort += 3;
    const dz_outlook outlook = dz_appraise(self->mind, table, &run);
    return dz_utility(outlook, self->table.seat) +
           self->greed * dz_for_seat(outlook.score - outlook.win, self->table.seat);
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
    self->effort += (self->solver.nodes - nodes) / 4;
    return ((wins ? 1.0f : -1.0f) + play_on(self, &table)) / 2;
}

static dz_table imagine_deal(const search *self, uint64_t *rng) {
    dz_table table = self->table;
    const unsigned next = dz_next(table.seat);
    const uint64_t hand = dz_draw_hand(self->referee.host, &self->belief, rng);
    table.plan[next] = dz_plan_hand(hand);
    table.plan[dz_next(next)] = dz_plan_hand(self->belief.unseen - hand);
    return table;
}

/* Well ahead, it takes more trouble to play its bombs: 0.04 a game against random moves. */
static float choose_greed(const search *self, uint64_t *rng) {
    enum { DEALS = 16 };
    float prospect = 0;
    for (unsigned i = 0; i < DEALS; i++) {
        const dz_table table = imagine_deal(self, rng);
        dz_run run;
        prospect += dz_for_seat(dz_appraise(self->mind, &table, &run).win, table.seat) / DEALS;
    }
    return prospect > 0.3f ? 0.6f * (prospect - 0.3f) : 0;
}

static void try_deal(search *self, uint64_t *rng) {
    const dz_table table = imagine_deal(self, rng);
    float utility[DZ_MAX_CHOICES];
    for (unsigned i = 0; i < self->racers; i++) {
        const unsigned one = self->racing[i];
        utility[i] = try_move(self, table, self->choices->ranked[one]);
        self->total[one] += utility[i];
        for (unsigned k = 0; k < i; k++) {
            const float gap = utility[i] - utility[k];
            self->squared_gaps[one][self->racing[k]] += gap * gap;
            self->squared_gaps[self->racing[k]][one] += gap * gap;
        }
    }
    self->deals++;
}

typedef struct estimate {
    float mean, variance;
} estimate;

/* How much better one choice is than another. The policy and the trials each have a say, by how
 * sure they are. */
static estimate advantage(const search *self, unsigned one, unsigned other) {
    const float believed = self->choices->ranked[one]->worth - self->choices->ranked[other]->worth;
    const float doubt = policy_error * policy_error + 0.1f * believed * believed;
    const float seen = (self->total[one] - self->total[other]) / self->deals;
    /* One imagined upset keeps a few deals that agree from passing for certainty. */
    const float spread = (self->squared_gaps[one][other] + 0.5f) / self->deals - seen * seen;
    const float noise = (spread > 0 ? spread : 0) / self->deals;
    const float trust = doubt / (doubt + noise + trial_error * trial_error);
    return (estimate){believed + trust * (seen - believed), trust * noise};
}

static void drop_stragglers(search *self) {
    unsigned *racing = self->racing;
    for (unsigned i = 1; i < self->racers; i++) {
        if (advantage(self, racing[i], racing[0]).mean > 0) {
            const unsigned former = racing[0];
            racing[0] = racing[i];
            racing[i] = former;
        }
    }
    for (unsigned i = self->racers; i-- > 1;) {
        const estimate lead = advantage(self, racing[0], racing[i]);
        const float gap = lead.mean + indifference;
        if (gap > 0 && gap * gap > 4 * lead.variance) {
            racing[i] = racing[--self->racers];
        }
    }
}

static void enter_racers(search *self) {
    dz_choice *const *ranked = self->choices->ranked;
    for (unsigned i = 0; i < self->choices->count; i++) {
        if (self->ending || ranked[i]->worth >= ranked[0]->worth - margin) {
            self->racing[self->racers++] = i;
        }
    }
}

leitai_move search_doudizhu(const leitai_host *host, const leitai_view *view, uint32_t work,
                            uint64_t *rng) {
    if (view->phase == LEITAI_BID) {
        return dz_search_bid(host, view, rng);
    }
    dz_choices choices;
    search self = {.mind = dz_trained_mind(),
                   .choices = &choices,
                   .referee = {host, *view},
                   .table = dz_table_of_view(view),
                   .ending = dz_size(view->hand.a + view->unseen.a) <= ENDING_CARDS};
    dz_run run;
    self.solver.referee = &self.referee;
    dz_rank_moves(self.mind, &self.referee, &self.table, &choices);
    dz_form_belief(self.mind, &self.table, &run, &self.belief);
    enter_racers(&self);
    self.greed = self.racers > 1 ? choose_greed(&self, rng) : 0;
    while (self.racers > 1 && self.effort < (uint64_t)work * EFFORT_PER_WORK) {
        for (unsigned i = 0; i < DEALS_A_ROUND; i++) {
            try_deal(&self, rng);
        }
        drop_stragglers(&self);
    }
    return choices.ranked[self.racing[0]]->move;
}
