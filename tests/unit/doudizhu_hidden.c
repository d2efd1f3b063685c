/* What a seat is not shown, and the imagined games that a bot can make of the rest. */
#include "engine/random.h"
#include "tests/support/doudizhu_table.h"

#include <string.h>

static const game_ops *const game = &doudizhu_game;
static const leitai_host *const host = &doudizhu_game.helpers;

static leitai_sim *as_sim(ddz_state *state) {
    return (void *)state;
}

static void assert_same_view(leitai_view actual, const leitai_view *expected) {
    assert_memory_equal(actual.history, expected->history,
                        expected->history_len * sizeof(leitai_move));
    actual.history = expected->history;
    assert_memory_equal(&actual, expected, sizeof actual);
}

static void check_swap(ddz_table *table, const leitai_view *view, uint64_t *rng) {
    ddz_state other = table->state;
    uint64_t *next = &other.hands[ddz_next_seat(view->seat)];
    uint64_t *rest = &other.hands[ddz_next_seat(ddz_next_seat(view->seat))];
    if (view->phase == LEITAI_BID && random_below(rng, 2)) {
        rest = &other.kitty;
    }
    const uint64_t change = ddz_card(ddz_lowest(*next)) - ddz_card(ddz_lowest(*rest));
    *next -= change;
    *rest += change;
    leitai_view swapped;
    memset(&swapped, 0xa5, sizeof swapped);
    game->view(&other, &swapped);
    assert_same_view(swapped, view);
}

static void swapping_hidden_cards_never_changes_a_view(void **state) {
    (void)state;
    ddz_for_each_turn(2000, check_swap);
}

static void check_dealt_sim(ddz_table *table, const leitai_view *view, uint64_t *rng) {
    (void)table;
    ddz_state sim;
    leitai_view imagined = {.size = sizeof imagined};
    host->sim_deal(as_sim(&sim), view, rng);
    assert_true(host->sim_view(as_sim(&sim), &imagined));
    assert_same_view(imagined, view);
    uint64_t all = view->phase == LEITAI_BID ? sim.kitty : 0;
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        const uint64_t hand = host->sim_hand(as_sim(&sim), seat).a;
        assert_int_equal(ddz_size(hand), view->cards_left[seat]);
        assert_true(seat != view->dealer || ddz_holds(hand + view->played[seat].a, view->kitty.a));
        all += hand;
    }
    assert_int_equal(all, view->hand.a + view->unseen.a);
}

static void an_imagined_deal_fits_the_view_and_the_shown_kitty(void **state) {
    (void)state;
    ddz_for_each_turn(1000, check_dealt_sim);
}

static void check_true_sim(ddz_table *table, const leitai_view *view, uint64_t *rng) {
    if (random_below(rng, 10) > 0) {
        return;
    }
    ddz_state real = table->state;
    ddz_state sim;
    leitai_cards hands[DDZ_SEATS] = {{real.hands[0], 0}, {real.hands[1], 0}, {real.hands[2], 0}};
    assert_int_equal(host->sim_set(as_sim(&sim), view, hands), 0);
    for (leitai_view now = {.size = sizeof now}; host->sim_view(as_sim(&sim), &now);) {
        const leitai_move move = ddz_random_move(&now, rng);
        assert_int_equal(host->sim_play(as_sim(&sim), &move), 0);
        assert_int_equal(game->play(&real, &move), 0);
    }
    assert_int_not_equal(host->sim_play(as_sim(&sim), &(leitai_move){0}), 0);
    assert_int_equal(host->sim_points(as_sim(&sim)), real.table.points);
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        const int32_t score = game->outcome(&real).score;
        assert_int_equal(host->sim_score(as_sim(&sim), seat),
                         game->cast(&real, seat).side ? -score : score);
    }
    hands[1].a -= ddz_card(ddz_lowest(hands[1].a));
    assert_int_not_equal(host->sim_set(as_sim(&sim), view, hands), 0);
    hands[1].a += ddz_card(LEITAI_DDZ_RANKS);
    assert_int_not_equal(host->sim_set(as_sim(&sim), view, hands), 0);
}

static void a_sim_with_the_real_hands_ends_as_the_game_does(void **state) {
    (void)state;
    ddz_for_each_turn(500, check_true_sim);
}

static void imagined_deals_are_even(void **state) {
    (void)state;
    ddz_table table;
    ddz_state sim;
    ddz_table_end(&table, "{}", (const char *[]){"33", "R", "456"}, 0);
    const leitai_view view = ddz_table_view(&table);
    unsigned jokers = 0;
    for (uint64_t i = 0, rng = 0; i < 8000; i++) {
        host->sim_deal(as_sim(&sim), &view, &rng);
        jokers += host->sim_hand(as_sim(&sim), 1).a == ddz_cards("R");
    }
    assert_in_range(jokers, 1850, 2150);
}

static void a_shorter_view_is_not_overrun(void **state) {
    (void)state;
    ddz_table table;
    ddz_table_at_random(&table, 1);
    leitai_view view = {.size = offsetof(leitai_view, unseen)};
    assert_true(host->sim_view(as_sim(&table.state), &view));
    assert_int_equal(view.hand.a, table.state.hands[0]);
    assert_int_equal(view.unseen.a, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapping_hidden_cards_never_changes_a_view),
        cmocka_unit_test(an_imagined_deal_fits_the_view_and_the_shown_kitty),
        cmocka_unit_test(a_sim_with_the_real_hands_ends_as_the_game_does),
        cmocka_unit_test(imagined_deals_are_even),
        cmocka_unit_test(a_shorter_view_is_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
