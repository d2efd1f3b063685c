/* What must hold at every turn, under random options and among partly random players. */
#include "bots/builtin/builtin.h"
#include "bots/planner/tractor.h"
#include "bots/planner/tractor_choices.h"
#include "bots/search/tractor.h"
#include "bots/search/tractor_ending.h"
#include "bots/search/tractor_world.h"
#include "engine/random.h"
#include "tests/support/tractor_table.h"

#define HOST (&tractor_game.helpers)

typedef void (*turn_check)(const tractor_state *game, const leitai_view *view, uint64_t *rng);

/* The first round of each game. */
static void for_each_turn(unsigned games, turn_check check) {
    for (uint64_t seed = 0; seed < games; seed++) {
        test_table table;
        uint64_t rng = seed;
        table_at_random(&table, seed);
        while (tractor_game.skip_forced(&table.state, 0) >= 0) {
            const leitai_view view = table_view(&table);
            check(&table.state, &view, &rng);
            const leitai_move move = random_below(&rng, 2) ? planner_tractor(HOST, &view)
                                                           : table_random_move(&view, false, &rng);
            assert_int_equal(tractor_game.play(&table.state, &move), 0);
        }
    }
}

static void assert_legal(const leitai_view *view, leitai_move move) {
    char why[LEITAI_TEXT_SIZE];
    assert_string_equal(HOST->explain(view, &move, why), "");
}

static void check_builtin(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game;
    const builtin_style style = {.bury = (builtin_bury)random_below(rng, 3)};
    assert_legal(view, builtin_tractor(HOST, view, style));
}

static void builtin_is_always_legal(void **state) {
    (void)state;
    for_each_turn(600, check_builtin);
}

static void check_choices(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game, (void)rng;
    if (view->phase != LEITAI_PLAY) {
        return;
    }
    tractor_table table;
    tractor_choices choices;
    table_read(&table, HOST, view);
    choices_list(&table, LIKELY_THROWS, &choices);
    assert_true(choices.count > 0);
    for (unsigned i = 0; i < choices.count; i++) {
        assert_legal(view, choices.move[i]);
    }
}

static void every_choice_is_legal(void **state) {
    (void)state;
    for_each_turn(400, check_choices);
}

static void check_search(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game;
    assert_legal(view, search_tractor(HOST, view, 1, rng));
}

static void search_is_always_legal(void **state) {
    (void)state;
    for_each_turn(25, check_search);
}

static unsigned throws_seen;

static void check_throw(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    leitai_move move = planner_tractor(HOST, view);
    if (view->phase == LEITAI_PLAY && HOST->check(view, &move) == 0 && move.shape == LEITAI_THROW) {
        tractor_state after = *game;
        assert_int_equal(tractor_game.play(&after, &move), 0);
        assert_int_equal(after.history[view->history_len].flags, LEITAI_LED);
        throws_seen++;
    }
}

static void planner_throws_only_what_stands(void **state) {
    (void)state;
    for_each_turn(400, check_throw);
    assert_true(throws_seen > 100);
}

static void assert_fits(const tractor_table *table, unsigned seat, leitai_cards hand) {
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        const leitai_cards suit = leitai_tractor_only(hand, table->faces[group]);
        assert_false((table->voids[seat] >> group & 1) && suit.a);
        assert_false((table->pairless[seat] >> group & 1) && suit.b);
    }
}

static void check_worlds(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    if (view->phase != LEITAI_PLAY) {
        return;
    }
    tractor_table table;
    tractor_state world;
    table_read(&table, HOST, view);
    world_deal(&table, (leitai_sim *)&world, rng);
    assert_true(same_cards(world.hands[view->seat], view->hand));
    for (unsigned seat = 0; seat < SEATS; seat++) {
        assert_fits(&table, seat, game->hands[seat]);
        assert_fits(&table, seat, world.hands[seat]);
    }
}

static void deductions_hold_in_the_real_deal_and_in_imagined_ones(void **state) {
    (void)state;
    for_each_turn(200, check_worlds);
}

/* Plain minimax over every subset of the hand, by the referee's own state. */
static int brute_force(const tractor_state *game) {
    const int seat = tractor_game.to_act(game);
    if (seat < 0) {
        return HOST->sim_points((const leitai_sim *)game);
    }
    unsigned faces[ENDING_MAX_CARDS];
    unsigned count = 0;
    for (unsigned card = 0; card < PACK_SIZE; card++) {
        if (leitai_tractor_count(game->hands[seat], card / 2) > card % 2) {
            faces[count++] = card / 2;
        }
    }
    const int sign = (seat + game->table.dealer) % 2 ? 1 : -1;
    int best = -100000;
    for (unsigned subset = 1; subset < 1u << count; subset++) {
        leitai_move move = {0};
        for (unsigned i = 0; i < count; i++) {
            if (subset >> i & 1) {
                move.cards = leitai_tractor_add(move.cards, leitai_tractor_card(faces[i]));
            }
        }
        tractor_state next = *game;
        if (tractor_game.play(&next, &move) == 0) {
            const int value = sign * brute_force(&next);
            best = value > best ? value : best;
        }
    }
    return sign * best;
}

static unsigned endings_solved;

static void check_ending(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    /* With four cards brute force is slow, unless the trick is well under way. */
    const unsigned limit = (view->seat + 1) % SEATS == view->leader ? ENDING_MAX_CARDS : 3;
    if (view->phase == LEITAI_PLAY && card_count(view->hand) <= limit) {
        uint64_t nodes = 0;
        assert_int_equal(ending_solve(HOST, (const leitai_sim *)game, &nodes), brute_force(game));
        endings_solved++;
    }
}

static void the_ending_solver_agrees_with_brute_force(void **state) {
    (void)state;
    for_each_turn(100, check_ending);
    assert_true(endings_solved > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builtin_is_always_legal),
        cmocka_unit_test(every_choice_is_legal),
        cmocka_unit_test(search_is_always_legal),
        cmocka_unit_test(planner_throws_only_what_stands),
        cmocka_unit_test(deductions_hold_in_the_real_deal_and_in_imagined_ones),
        cmocka_unit_test(the_ending_solver_agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
