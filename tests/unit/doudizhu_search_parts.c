/* The parts of `search`: its ending solver, its copy of the game, and its networks. */
#include "bots/search/doudizhu/ending.h"
#include "bots/search/doudizhu/evidence.h"
#include "bots/search/trained.h"
#include "engine/random.h"
#include "tests/support/doudizhu_table.h"
#include "tests/support/net_inputs.h"

#include <string.h>

static const game_ops *const game = &doudizhu_game;
static const leitai_host *const host = &doudizhu_game.helpers;

/* Every line of play, in the engine itself. */
static bool landlord_wins_by_brute_force(const ddz_state *at) {
    if (at->over) {
        return at->table.winner == at->table.dealer;
    }
    leitai_view view;
    game->view(at, &view);
    const bool landlord_moves = view.seat == view.dealer;
    for (unsigned i = 0; i < host->moves(&view).count; i++) {
        ddz_state next = *at;
        assert_int_equal(game->play(&next, &host->moves(&view).move[i]), 0);
        if (landlord_wins_by_brute_force(&next) == landlord_moves) {
            return landlord_moves;
        }
    }
    return !landlord_moves;
}

static dz_table open_table(const ddz_table *real, const leitai_view *view) {
    dz_table table = dz_table_of_view(view);
    for (unsigned seat = 0; seat < DZ_SEATS; seat++) {
        table.plan[seat] = dz_plan_hand(real->state.hands[(view->dealer + seat) % DZ_SEATS]);
    }
    return table;
}

static unsigned endings_won[2];

static void check_ending(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    if (dz_size(view->hand.a + view->unseen.a) > 11) {
        return;
    }
    static dz_solver solver;
    dz_referee referee = {.host = host, .view = *view};
    const dz_table table = open_table(real, view);
    memset(&solver, 0, sizeof solver);
    solver.referee = &referee;
    const bool expected = landlord_wins_by_brute_force(&real->state);
    assert_int_equal(dz_landlord_wins(&solver, &table), expected);
    endings_won[expected]++;
}

static void the_ending_solver_agrees_with_brute_force(void **state) {
    (void)state;
    ddz_for_each_turn(600, check_ending);
    assert_true(endings_won[0] > 500 && endings_won[1] > 500);
}

static void check_copy(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    if (view->phase == LEITAI_BID) {
        return;
    }
    dz_referee referee = {.host = host, .view = *view};
    dz_table table = open_table(real, view);
    ddz_table later = *real;
    const leitai_move move = ddz_random_move(view, rng);
    const dz_plan after = dz_plan_hand(view->hand.a - move.cards.a);
    dz_play(&referee, &table, &move, &after);
    game->play(&later.state, &move);
    assert_int_equal(dz_is_over(&table), later.state.over);
    for (leitai_move only; game->only_move(&later.state, &only) && only.cards.a == 0;) {
        game->play(&later.state, &only);
    }
    if (!later.state.over) {
        const leitai_view next = ddz_table_view(&later);
        assert_int_equal((next.dealer + table.seat) % DZ_SEATS, next.seat);
        assert_int_equal(dz_unseen(&table), next.unseen.a);
        assert_int_equal(table.last.cards.a, dz_to_beat(&next) ? dz_to_beat(&next)->cards.a : 0);
    }
}

static void its_copy_of_the_game_keeps_step_with_the_engine(void **state) {
    (void)state;
    ddz_for_each_turn(300, check_copy);
}

static void check_features(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    if (view->phase == LEITAI_BID) {
        return;
    }
    const dz_table table = open_table(real, view);
    const leitai_move move = ddz_random_move(view, rng);
    const dz_plan after = dz_plan_hand(view->hand.a - move.cards.a);
    net_inputs inputs;
    dz_describe_public(&table, &inputs);
    assert_rows_within(&inputs, 0, DZ_PUBLIC_ROWS);
    dz_describe_choice(&table, &move, &after, &inputs);
    assert_rows_within(&inputs, DZ_PUBLIC_ROWS, dz_shapes[POLICY].rows);
    dz_describe_open(&table, &inputs);
    assert_rows_within(&inputs, 0, DZ_OPEN_ROWS);
}

static void features_stay_within_the_networks(void **state) {
    (void)state;
    ddz_for_each_turn(500, check_features);
}

static void assert_same_in_public(const dz_table *x, const dz_table *y) {
    assert_int_equal(x->seat, y->seat);
    assert_int_equal(x->last.cards.a, y->last.cards.a);
    assert_memory_equal(x->played, y->played, sizeof x->played);
    assert_memory_equal(x->left, y->left, sizeof x->left);
    assert_memory_equal(x->tells, y->tells, sizeof x->tells);
}

static void check_past(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    if (view->phase == LEITAI_BID) {
        return;
    }
    const dz_table now = dz_table_of_view(view);
    ddz_table later = *real;
    for (unsigned turns = 0; turns < 4 && !later.state.over; turns++) {
        const leitai_view then = ddz_table_view(&later);
        const dz_table recalled = dz_table_before(&then, view->history_len);
        assert_same_in_public(&recalled, &now);
        const leitai_move move = ddz_random_move(&then, rng);
        game->play(&later.state, &move);
    }
}

static void a_past_table_is_recalled_as_it_stood(void **state) {
    (void)state;
    ddz_for_each_turn(100, check_past);
}

static void a_recalled_plan_is_the_plan(void **state) {
    (void)state;
    static dz_referee referee;
    uint64_t rng = 1;
    for (unsigned i = 0; i < 20000; i++) {
        const uint64_t hand = random_next(&rng) & (i % 2 ? 0x3313 : 0x1131132311311);
        const dz_plan made = dz_plan_hand(hand), recalled = dz_recall_plan(&referee, hand);
        assert_true(made.hand == recalled.hand && made.rest == recalled.rest);
        assert_true(made.cost == recalled.cost && made.turns == recalled.turns);
    }
}

/* Cards of the next seat that an imagined hand lacks, over games that the policy plays. */
static unsigned cards_missed(unsigned draws) {
    static dz_evidence evidence;
    static dz_referee referee;
    static dz_choices choices;
    const mind *nets = trained_mind(LEITAI_DOUDIZHU);
    unsigned missed = 0;
    for (uint64_t deal = 0; deal < 60; deal++) {
        ddz_table real;
        uint64_t rng = deal;
        ddz_table_at_random(&real, deal);
        while (game->skip_forced(&real.state, 0) >= 0) {
            const leitai_view view = ddz_table_view(&real);
            if (view.phase == LEITAI_BID) {
                game->play(&real.state, &(leitai_move){.bid = 3});
                continue;
            }
            const dz_table table = open_table(&real, &view);
            referee.host = host;
            referee.view = view;
            dz_gather_evidence(&evidence, nets, &referee, &view);
            for (unsigned i = 0; i < 3; i++) {
                const uint64_t hand = dz_draw_likely_hand(&evidence, draws, &rng);
                const uint64_t held = table.plan[dz_next(table.seat)].hand;
                missed += dz_size(ddz_without(held, hand));
            }
            dz_rank_moves(nets, &referee, &table, &choices);
            assert_int_equal(game->play(&real.state, &choices.ranked[0]->move), 0);
        }
    }
    return missed;
}

static void hands_that_explain_the_moves_are_nearer_the_truth(void **state) {
    (void)state;
    const unsigned by_belief = cards_missed(1);
    assert_in_range(cards_missed(10), 1, by_belief - by_belief / 50);
}

static void check_belief(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    (void)real;
    if (view->phase == LEITAI_BID) {
        return;
    }
    static dz_evidence evidence;
    dz_referee referee = {.host = host, .view = *view};
    const unsigned next = (view->seat + 1u) % DZ_SEATS;
    dz_gather_evidence(&evidence, trained_mind(LEITAI_DOUDIZHU), &referee, view);
    const uint64_t hand = dz_draw_likely_hand(&evidence, 1 + random_below(rng, 2), rng);
    assert_true(ddz_holds(view->unseen.a, hand));
    assert_int_equal(dz_size(hand), view->cards_left[next]);
    if (view->seat != view->dealer) {
        const uint64_t landlord = next == view->dealer ? hand : view->unseen.a - hand;
        assert_true(ddz_holds(landlord + view->played[view->dealer].a, view->kitty.a));
    }
}

static void imagined_hands_fit_the_view_and_the_shown_kitty(void **state) {
    (void)state;
    ddz_for_each_turn(300, check_belief);
}

static void check_blindness(ddz_table *real, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    if (view->phase == LEITAI_BID) {
        return;
    }
    static dz_choices choices[2];
    const dz_table tables[2] = {dz_table_of_view(view), open_table(real, view)};
    dz_referee referee = {.host = host, .view = *view};
    for (unsigned i = 0; i < 2; i++) {
        dz_rank_moves(trained_mind(LEITAI_DOUDIZHU), &referee, &tables[i], &choices[i]);
    }
    assert_int_equal(choices[0].ranked[0]->move.cards.a, choices[1].ranked[0]->move.cards.a);
    assert_true(choices[0].ranked[0]->worth == choices[1].ranked[0]->worth);
}

/* Else a play-out would credit each seat with knowledge that it does not have. */
static void the_policy_is_blind_to_the_other_hands(void **state) {
    (void)state;
    ddz_for_each_turn(100, check_blindness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ending_solver_agrees_with_brute_force),
        cmocka_unit_test(its_copy_of_the_game_keeps_step_with_the_engine),
        cmocka_unit_test(features_stay_within_the_networks),
        cmocka_unit_test(a_past_table_is_recalled_as_it_stood),
        cmocka_unit_test(a_recalled_plan_is_the_plan),
        cmocka_unit_test(hands_that_explain_the_moves_are_nearer_the_truth),
        cmocka_unit_test(imagined_hands_fit_the_view_and_the_shown_kitty),
        cmocka_unit_test(the_policy_is_blind_to_the_other_hands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
