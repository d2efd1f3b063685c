/* A play's worth is a weighted sum of terms, roughly in card points; the best one is played. */
#include "tractor.h"

#include "tractor_choices.h"
#include "tractor_facts.h"

/* Each Elo figure is what the planner loses without that idea, to within about 4. Outside this
 * table, reading voids and missing pairs is worth 15, throwing 14, and declaring by fit 5. */
typedef enum term {
    TRICK_POINTS, /* 49 Elo: win the points that are on the table */
    OWN_POINTS,   /* 109: play points to tricks that this team will take, and to no others */
    CONTROL,      /* 13: take the trick, and with it the lead */
    LAST_TRICK,   /* 1: take the last trick, by the kitty's worth */
    KITTY_GUARD,  /* 4: keep the best trump for it, more so as it nears */
    POINTS,       /* 0, but nearly a point a deal: do not bury points */
    TRUMP_POWER,  /* 36: spend high trumps sparingly */
    SIDE_POWER,   /* 2: keep high side cards */
    PAIRS,        /* 10: keep pairs, the higher the more */
    BROKEN_PAIRS, /* 4: lead a pair whole */
    SHORT_SUITS,  /* 26: empty side suits while there are trumps to use on them */
    TERMS
} term;

typedef enum occasion { LEADING, FOLLOWING, BURYING, OCCASIONS } occasion;

/* Tuned in self-play. */
static const float weights[TERMS][OCCASIONS] = {
    [TRICK_POINTS] = {[FOLLOWING] = 1.8f},
    [OWN_POINTS] = {[LEADING] = 0.35f, [FOLLOWING] = 0.8f},
    [CONTROL] = {[LEADING] = 4.5f, [FOLLOWING] = 3.5f},
    [LAST_TRICK] = {[LEADING] = 1, [FOLLOWING] = 1},
    [KITTY_GUARD] = {[LEADING] = -2.5f, [FOLLOWING] = -2.5f},
    [POINTS] = {[BURYING] = -0.35f},
    [TRUMP_POWER] = {[LEADING] = -10, [FOLLOWING] = -13, [BURYING] = -40},
    [SIDE_POWER] = {[FOLLOWING] = -2.5f, [BURYING] = -5},
    [PAIRS] = {[FOLLOWING] = -8.5f, [BURYING] = -5},
    [BROKEN_PAIRS] = {[LEADING] = -6, [FOLLOWING] = -0.5f},
    [SHORT_SUITS] = {[LEADING] = 5, [FOLLOWING] = 6.5f, [BURYING] = 21},
};

/* `edge` runs from -1 for a trick surely lost to 1 for one surely won. */
static void measure_trick(const tractor_table *table, const leitai_move *move, float terms[TERMS]) {
    const trick_facts trick = facts_of_trick(table, move);
    const float edge = 2 * trick.ours - 1;
    const bool last = leitai_tractor_size(move->cards) == leitai_tractor_size(table->view->hand);
    terms[TRICK_POINTS] = edge * (float)table->trick_points;
    terms[OWN_POINTS] = edge * terms[POINTS];
    terms[CONTROL] = edge;
    terms[LAST_TRICK] = last ? edge * table->kitty_points : 0;
}

static float worth(const tractor_table *table, const leitai_move *move, occasion when) {
    const cost_facts cost = facts_of_cost(table, move->cards);
    const unsigned left = leitai_tractor_size(table->view->hand) - leitai_tractor_size(move->cards);
    float terms[TERMS] = {
        [KITTY_GUARD] = left > 0 ? cost.last_guard * table->kitty_points / (float)left : 0,
        [POINTS] = cost.points,
        [TRUMP_POWER] = cost.trump_power,
        [SIDE_POWER] = cost.side_power,
        [PAIRS] = cost.pair_power,
        [BROKEN_PAIRS] = cost.pairs_broken,
        [SHORT_SUITS] = table->held[LEITAI_TRUMPS] > 0 ? cost.shortening : 0,
    };
    if (when != BURYING) {
        measure_trick(table, move, terms);
    }
    float sum = 0;
    for (int i = 0; i < TERMS; i++) {
        sum += weights[i][when] * terms[i];
    }
    return sum;
}

static leitai_move best_choice(const tractor_table *table, void *unused) {
    (void)unused;
    const occasion in_play = table->lead ? FOLLOWING : LEADING;
    const occasion when = table->view->phase == LEITAI_BURY ? BURYING : in_play;
    tractor_choices choices;
    choices_list(table, SURE_THROWS, &choices);
    unsigned best = 0;
    float best_worth = 0;
    for (unsigned i = 0; i < choices.count; i++) {
        const float value = worth(table, &choices.move[i], when);
        if (i == 0 || value > best_worth) {
            best = i;
            best_worth = value;
        }
    }
    return choices.move[best];
}

leitai_move planner_tractor(const leitai_host *host, const leitai_view *view) {
    if (view->phase == LEITAI_DECLARE) {
        return planner_tractor_declare(host, view);
    }
    if (view->phase == LEITAI_BURY) {
        return choices_bury(host, view, best_choice, NULL);
    }
    tractor_table table;
    table_read(&table, host, view);
    return best_choice(&table, NULL);
}
