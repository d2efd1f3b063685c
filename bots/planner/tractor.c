/* A play's worth is a weighted sum of terms, roughly in card points; the best one is played. */
#include "tractor.h"

#include "tractor_choices.h"
#include "tractor_facts.h"

typedef enum term {
    TRICK_POINTS,
    OWN_POINTS,
    CONTROL,
    CASHING,
    PARTNER_TRUMPS,
    LAST_TRICK,
    KITTY_GUARD,
    POINTS,
    TRUMPS,
    TRUMP_POWER,
    SIDE_POWER,
    HEIGHT,
    PAIRS,
    BROKEN_PAIRS,
    TRACTORS,
    SHORT_SUITS,
    TERMS
} term;

typedef enum occasion { LEADING, FOLLOWING, BURYING, OCCASIONS } occasion;

static const float weights[TERMS][OCCASIONS] = {
    [TRICK_POINTS] = {0, 1.8f, 0},     [OWN_POINTS] = {0.35f, 0.8f, 0},
    [CONTROL] = {4.5f, 3.5f, 0},       [CASHING] = {3.3f, 0, 0},
    [PARTNER_TRUMPS] = {1, 0, 0},      [LAST_TRICK] = {1, 1, 0},
    [KITTY_GUARD] = {-2.5f, -2.5f, 0}, [POINTS] = {0, 0, -0.35f},
    [TRUMPS] = {-0.6f, -1.4f, -18},    [TRUMP_POWER] = {-9, -10.5f, -12},
    [SIDE_POWER] = {0, -1.6f, -6},     [HEIGHT] = {-0.25f, -0.75f, 1},
    [PAIRS] = {0, -8, -4.7f},          [BROKEN_PAIRS] = {-6, -0.3f, 0},
    [TRACTORS] = {0, -5, -4},          [SHORT_SUITS] = {5, 6.5f, 21},
};

static void measure_trick(const tractor_table *table, const leitai_move *move, float terms[TERMS]) {
    const trick_facts trick = facts_of_trick(table, move);
    const float edge = 2 * trick.ours - 1;
    const unsigned size = leitai_tractor_size(move->cards);
    const unsigned left = leitai_tractor_size(table->view->hand) - size;
    terms[TRICK_POINTS] = edge * (float)table->trick_points;
    terms[OWN_POINTS] = edge * terms[POINTS];
    terms[CONTROL] = edge;
    terms[CASHING] = edge * (float)(size - 1);
    terms[PARTNER_TRUMPS] = trick.threat[PARTNER].by_trumping;
    terms[LAST_TRICK] = left == 0 ? edge * table->kitty_points : 0;
}

static float worth(const tractor_table *table, const leitai_move *move, occasion when) {
    const cost_facts cost = facts_of_cost(table, move->cards);
    const unsigned left = leitai_tractor_size(table->view->hand) - leitai_tractor_size(move->cards);
    float terms[TERMS] = {
        [KITTY_GUARD] = left > 0 ? cost.last_guard * table->kitty_points / (float)left : 0,
        [POINTS] = cost.points,
        [TRUMPS] = cost.trumps,
        [TRUMP_POWER] = cost.trump_power,
        [SIDE_POWER] = cost.side_power,
        [HEIGHT] = cost.height,
        [PAIRS] = cost.pair_power,
        [BROKEN_PAIRS] = cost.pairs_broken,
        [TRACTORS] = cost.tractor_links,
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
