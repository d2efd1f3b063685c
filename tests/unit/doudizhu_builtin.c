#include "bots/builtin/builtin.h"
#include "tests/support/doudizhu_table.h"

#include <string.h>

static const leitai_host *const host = &doudizhu_game.helpers;

static const char *decision(const ddz_table *table, builtin_kicker kicker) {
    const leitai_view view = ddz_table_view(table);
    return ddz_move_text(&view, builtin_doudizhu(host, &view, (builtin_style){.kicker = kicker}));
}

/* What it leads when nobody ever answers. */
static void assert_leads(const char *hand, builtin_kicker kicker, const char *expected) {
    char led[LEITAI_TEXT_SIZE] = "";
    const leitai_rules rules = {0};
    leitai_view view = {.phase = LEITAI_PLAY, .rules = &rules, .hand = {ddz_cards(hand), 0}};
    while (view.hand.a) {
        leitai_move move = builtin_doudizhu(host, &view, (builtin_style){.kicker = kicker});
        assert_int_equal(host->check(&view, &move), 0);
        const size_t used = strlen(led);
        snprintf(led + used, sizeof led - used, "%s%s", used ? " " : "",
                 ddz_move_text(&view, move));
        view.hand.a -= move.cards.a;
    }
    assert_string_equal(led, expected);
}

static void it_leads_its_groups_kind_by_kind(void **state) {
    (void)state;
    assert_leads("3344457789TJJJJQK2", KICKER_SINGLE, "8 9 T Q K 2 33 77 4445 JJJJ");
    assert_leads("3344457789TJJJJQK2", KICKER_PAIR, "5 8 9 T Q K 2 77 33444 JJJJ");
    assert_leads("3456799TTJJKK2BR", KICKER_SINGLE, "2 34567 KK 99TTJJ BR");
    assert_leads("33344455666R", KICKER_SINGLE, "R 444 666 33355");
    assert_leads("3455567", KICKER_SINGLE, "4 6 7 3555");
}

static const char *answer(const char *landlord, const char *down, const char *up, unsigned leader,
                          const char *moves) {
    ddz_table table;
    ddz_table_end(&table, "{}", (const char *[]){landlord, down, up}, leader);
    ddz_table_play(&table, moves);
    return decision(&table, KICKER_SINGLE);
}

static void it_follows_with_its_lowest_whole_group(void **state) {
    (void)state;
    assert_string_equal(answer("5679JQK", "366TA", "4", 0, "5"), "T");
    assert_string_equal(answer("5679JQK", "366AA", "4", 0, "K"), "pass");
}

static void it_bombs_only_when_a_hand_is_nearly_gone(void **state) {
    (void)state;
    assert_string_equal(answer("5679JQK", "333348BR", "4", 0, "K"), "pass");
    assert_string_equal(answer("5JK", "333348BR", "4", 0, "K"), "3333");
    assert_string_equal(answer("5679JQK", "33334", "4", 0, "K"), "3333");
    assert_string_equal(answer("5KKKK", "333348BR", "4", 0, "KKKK"), "BR");
}

static void it_spares_its_partner_except_to_go_out(void **state) {
    (void)state;
    assert_string_equal(answer("56", "47A", "392", 1, "4"), "9");
    assert_string_equal(answer("56", "47A", "392", 1, "A"), "pass");
    assert_string_equal(answer("56", "47A", "2", 1, "A"), "2");
    assert_string_equal(answer("56", "47A", "33334", 1, "7"), "pass");
    assert_string_equal(answer("56", "47A", "3333", 1, "7"), "3333");
}

static void it_bids_on_jokers_twos_and_bombs(void **state) {
    (void)state;
    ddz_table table;
    ddz_table_stack(
        &table, "{'bidding':true}", 0,
        (const char *[]){"599TTTJJJQQQKKAAA", "4446667778889K222", "3333456789TJQKABR"});
    assert_string_equal(decision(&table, KICKER_SINGLE), "0");
    ddz_table_play(&table, "0");
    assert_string_equal(decision(&table, KICKER_SINGLE), "1");
    ddz_table_play(&table, "1");
    assert_string_equal(decision(&table, KICKER_SINGLE), "3");
}

static void check_legal(ddz_table *table, const leitai_view *view, uint64_t *rng) {
    (void)table, (void)rng;
    for (builtin_kicker kicker = KICKER_SINGLE; kicker <= KICKER_PAIR; kicker++) {
        leitai_move move = builtin_doudizhu(host, view, (builtin_style){.kicker = kicker});
        assert_int_equal(host->check(view, &move), 0);
    }
}

static void it_can_take_over_any_position_under_any_options(void **state) {
    (void)state;
    ddz_for_each_turn(10000, check_legal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leads_its_groups_kind_by_kind),
        cmocka_unit_test(it_follows_with_its_lowest_whole_group),
        cmocka_unit_test(it_bombs_only_when_a_hand_is_nearly_gone),
        cmocka_unit_test(it_spares_its_partner_except_to_go_out),
        cmocka_unit_test(it_bids_on_jokers_twos_and_bombs),
        cmocka_unit_test(it_can_take_over_any_position_under_any_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
