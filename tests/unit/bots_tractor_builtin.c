/* The built-in Tractor player: its habits, and its three ways to bury. */
#include "bots/builtin/builtin.h"
#include "tests/support/tractor_table.h"

static leitai_cards builtin_plays(const test_table *table) {
    const leitai_view view = table_view(table);
    return builtin_tractor(&tractor_game.helpers, &view, (builtin_style){0}).cards;
}

/* Hearts are trumps at level 2, and seat 0 is the dealer. */
static leitai_cards builtin_answer(const char *rules, ending position, const char *moves) {
    test_table table;
    position.kitty = "C3 C3 C4 C4 C6 C6 C7 C7";
    table_end(&table, rules, &position);
    table_play(&table, moves);
    return builtin_plays(&table);
}

static void leads_a_tractor_before_a_master(void **state) {
    (void)state;
    const ending position = {
        .hands = {"S6 S6 S7 S7 DA", "D3 D4 D5 D6 D7", "H3 H4 H5 H6 H7", "S3 S4 S5 S8 S9"}};
    assert_cards(builtin_answer("{}", position, ""), "S6 S6 S7 S7");
}

static void leads_only_what_the_rules_call_a_tractor(void **state) {
    (void)state;
    const ending position = {
        .hands = {"H2 H2 BJ BJ DA", "D3 D4 D5 D6 D7", "H3 H4 H5 H6 H7", "S3 S4 S5 S8 S9"}};
    assert_cards(builtin_answer("{}", position, ""), "H2 H2 BJ BJ");
    assert_cards(builtin_answer("{'tractors': 'plain'}", position, ""), "DA");
}

static void gives_points_to_a_winning_partner_only(void **state) {
    (void)state;
    const ending position = {.hands = {"SA S6", "S4 ST", "S3 SK", "S7 S8"}};
    assert_cards(builtin_answer("{}", position, "SA"), "S4");
    assert_cards(builtin_answer("{}", position, "SA,S4"), "SK");
}

static void trumps_only_tricks_that_hold_points(void **state) {
    (void)state;
    const ending position = {.hands = {"SK S9 S8", "H3 HA D4", "S3 S4 S6", "S7 SJ SQ"}};
    assert_cards(builtin_answer("{}", position, "SK"), "H3");
    assert_cards(builtin_answer("{}", position, "S9"), "D4");
}

static void declares_only_a_long_suit(void **state) {
    (void)state;
    test_table table;
    table_stack(&table, "{}", 0, "S2 D3 D4 D5 S6 D6 D7 D8 S7 D9 DT DJ", "");
    assert_int_equal(builtin_plays(&table).a, 0);
    table_pass(&table, 8);
    assert_cards(builtin_plays(&table), "S2");
}

static leitai_cards burial(builtin_bury method) {
    const leitai_rules rules = tractor_rules("{}");
    const leitai_view view = {
        .size = sizeof view,
        .game = LEITAI_TRACTOR,
        .phase = LEITAI_BURY,
        .trump = LEITAI_HEARTS,
        .leader = LEITAI_NONE,
        .rules = &rules,
        .hand = tractor_cards("S7 S9 ST SK SA  D3 D6 D8 D9 DJ DQ DQ  C3 C3 C4 C4 C5 C6 C7 C8 CJ "
                              "H3 H4 H5 H6 H7 H8 H9 HT HJ S2 BJ RJ"),
    };
    return builtin_tractor(&tractor_game.helpers, &view, (builtin_style){.bury = method}).cards;
}

static void assert_burial(builtin_bury method, const char *expected) {
    const leitai_cards buried = burial(method);
    const leitai_cards cards = tractor_cards(expected);
    assert_memory_equal(&buried, &cards, sizeof cards);
}

static void each_burial_keeps_aces_high_pairs_and_tractors(void **state) {
    (void)state;
    assert_burial(BURY_AGGRESSIVE, "S7 S9 ST SK D3 D6 D8 D9");
    assert_burial(BURY_MODERATE, "S7 S9 D3 D6 D8 D9 DJ C5");
    assert_burial(BURY_CONSERVATIVE, "D3 C5 D6 C6 S7 C7 D8 C8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leads_a_tractor_before_a_master),
        cmocka_unit_test(leads_only_what_the_rules_call_a_tractor),
        cmocka_unit_test(gives_points_to_a_winning_partner_only),
        cmocka_unit_test(trumps_only_tricks_that_hold_points),
        cmocka_unit_test(declares_only_a_long_suit),
        cmocka_unit_test(each_burial_keeps_aces_high_pairs_and_tractors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
