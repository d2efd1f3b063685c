/* Dealing, declaring and burying. Deal 0 has dealer 0 and level 2. */
#include "tests/support/tractor_table.h"

enum { UNTIL_BURYING = 10000 };

static test_table table;

/* Seat 0 gets S2, S2, RJ, RJ; seat 1 H2, H2; seat 2 BJ, BJ; seat 3 D2, D2. */
static const char contested[] = "S2 H2 BJ D2  S2 H2 BJ D2  RJ C3 C4 C5  RJ";

static void a_later_declaration_must_be_stronger(void **unused) {
    (void)unused;
    table_stack(&table, "{}", 0, contested, "");
    assert_int_equal(table_view(&table).trump, LEITAI_NONE);
    assert_string_equal(table_refusal(&table, "S2 S2"), "you hold only one S2");
    table_play(&table, "S2");
    assert_string_equal(table_refusal(&table, "H2"),
                        "S2 stands, and a later declaration must be stronger");
    table_play(&table, "pass");
    assert_string_equal(table_refusal(&table, "BJ"),
                        "a declaration is a single or a pair of the level, 2, or a pair of jokers");
    table_play(&table, "pass,pass,pass,H2 H2");
    assert_int_equal(table_view(&table).trump, LEITAI_HEARTS);
    table_play(&table, "BJ BJ");
    assert_string_equal(table_refusal(&table, "D2 D2"),
                        "BJ BJ stands, and a later declaration must be stronger");
    table_play(&table, "pass,pass,pass,pass,pass,RJ RJ");
    table_pass(&table, UNTIL_BURYING);
    assert_has_fields(table_record(&table),
                      "{'trump':'N','dealer':0,'declared_at':[1,6,7,13],'moves':["
                      "{'seat':0,'phase':'declare','move':'S2'},"
                      "{'seat':1,'phase':'declare','move':'H2 H2'},"
                      "{'seat':2,'phase':'declare','move':'BJ BJ'},"
                      "{'seat':0,'phase':'declare','move':'RJ RJ'}]}");
}

static void the_declarer_may_only_reinforce(void **unused) {
    (void)unused;
    table_stack(&table, "{}", 0, contested, "");
    table_play(&table, "S2");
    table_pass(&table, 11);
    assert_string_equal(table_refusal(&table, "RJ RJ"),
                        "your own S2 stands, so you may only reinforce it to S2 S2");
    table_play(&table, "S2 S2");
    assert_string_equal(table_refusal(&table, "H2 H2"),
                        "S2 S2 stands, and a later declaration must be stronger");

    table_stack(&table, "{'reinforce':false}", 0, contested, "");
    table_play(&table, "S2,pass,pass,pass");
    assert_string_equal(table_refusal(&table, "S2 S2"),
                        "your own S2 stands, and you may not overcall yourself");

    table_stack(&table, "{'overcall_self':true}", 0, contested, "");
    table_play(&table, "S2");
    table_pass(&table, 11);
    table_play(&table, "RJ RJ");
    assert_int_equal(table_view(&table).trump, LEITAI_NO_TRUMP);
}

static void jokers_declare_only_with_no_trump(void **unused) {
    (void)unused;
    table_stack(&table, "{'no_trump':false}", 0, contested, "");
    table_pass(&table, 6);
    assert_string_equal(table_refusal(&table, "BJ BJ"), "jokers may not declare under these rules");
    assert_true(tractor_game.only_move(&table.state, &(leitai_move){0}));
}

static void declaring_once_allows_a_single_and_one_overcall(void **unused) {
    (void)unused;
    table_stack(&table, "{'declaring':'once'}", 0, contested, "");
    table_pass(&table, 4);
    assert_string_equal(table_refusal(&table, "S2 S2"),
                        "under these rules the first declaration must be a single card");
    table_play(&table, "S2,H2 H2");
    assert_string_equal(table_refusal(&table, "BJ BJ"),
                        "these rules allow one overcall, and H2 H2 was it");
    table_pass(&table, UNTIL_BURYING);
    assert_int_equal(tractor_game.place(&table.state).step, 100);
}

static void the_closing_round_needs_four_passes_in_a_row(void **unused) {
    (void)unused;
    table_stack(&table, "{}", 1, contested, ""); /* dealer 1, so each hand moves one seat on */
    table_pass(&table, 100);
    assert_int_equal(tractor_game.to_act(&table.state), 1);
    table_play(&table, "pass,pass,pass,D2,pass,pass,pass,D2 D2,pass,pass,pass");
    assert_int_equal(table_view(&table).phase, LEITAI_DECLARE);
    table_play(&table, "pass");
    const leitai_view view = table_view(&table);
    assert_int_equal(view.phase, LEITAI_BURY);
    assert_int_equal(view.seat, 1);
    assert_int_equal(view.trump, LEITAI_DIAMONDS);
}

static void the_final_declarer_deals_the_first_round_of_a_match(void **unused) {
    (void)unused;
    table_stack(&table, "{'match':true}", 2, contested, "");
    table_play(&table, "S2,pass,pass,pass,pass,pass,pass,D2 D2");
    assert_int_equal(table_view(&table).dealer, LEITAI_NONE);
    table_pass(&table, UNTIL_BURYING);
    assert_has_fields(table_record(&table), "{'dealer':3,'first_dealt':0,'level':'2'}");

    table_stack(&table, "{'match':true}", 2, contested, "");
    table_pass(&table, UNTIL_BURYING);
    assert_int_equal(table_view(&table).dealer, 0);
}

static void assert_undeclared(const char *rules, const char *kitty, const char *expected) {
    table_stack(&table, rules, 0, "RJ D9", kitty);
    table_pass(&table, UNTIL_BURYING);
    assert_has_fields(table_record(&table), expected);
}

static void nobody_declares(void **unused) {
    (void)unused;
    assert_undeclared("{}", "S3 S4 C9", "{'trump':'C','flipped':'C9','redeals':0}");
    assert_undeclared("{}", "S3 S4 BJ", "{'trump':'N','flipped':'BJ'}");
    assert_undeclared("{'nobody_declares':'redeal'}", "S3 S4 C9", "{'trump':'C','redeals':15}");
    assert_int_equal(tractor_game.place(&table.state).step, 16 * 104);
    assert_undeclared("{'nobody_declares':'draw'}", "S3 S4 C9", "{'trump':'D'}");
    assert_int_equal(table_view(&table).flipped, LEITAI_NONE);
    assert_undeclared("{'level':'N'}", "S3 S4 C9", "{'trump':'N','level':'N'}");
    assert_int_equal(table_view(&table).flipped, LEITAI_NONE);
}

static void a_redeal_takes_the_next_shuffle(void **unused) {
    (void)unused;
    table_shuffle(&table, tractor_rules("{'preset':'classic'}"), 7, 0);
    table_pass(&table, 104);
    uint8_t next[MAX_PACK];
    table.cards.shuffle(&table.cards, 0, 0, 1, next, PACK_SIZE);
    const leitai_view view = table_view(&table);
    assert_int_equal(view.redeals, 1);
    assert_true(same_cards(view.hand, leitai_tractor_card(next[0] % LEITAI_FACES)));
}

static void deals_cycle_through_dealers_and_levels(void **unused) {
    (void)unused;
    table_shuffle(&table, tractor_rules("{}"), 1, 17);
    assert_has_fields(table_record(&table), "{'dealer':1,'level':'6'}");
    table_shuffle(&table, tractor_rules("{}"), 1, 54);
    assert_has_fields(table_record(&table), "{'dealer':2,'level':'2'}");
    table_shuffle(&table, tractor_rules("{'level':'K'}"), 1, 17);
    assert_has_fields(table_record(&table), "{'dealer':1,'level':'K'}");
}

static void only_the_dealer_sees_the_burial(void **unused) {
    (void)unused;
    table_stack(&table, "{}", 0, "S2 S3 S4 S5", "H5 H5 HT HT HK HK BJ RJ");
    table_play(&table, "S2");
    table_pass(&table, UNTIL_BURYING);
    assert_int_equal(card_count(table_view(&table).hand), 33);
    assert_cards(table_view(&table).kitty, "H5 H5 HT HT HK HK BJ RJ");
    assert_string_equal(table_refusal(&table, "H5 H5"), "you must bury 8 cards, not 2");
    table_play(&table, "S2 H5 H5 HT HT HK HK RJ");
    leitai_view view = table_view(&table);
    assert_has_fields(table_request(&view),
                      "{'phase':'play','kitty':'S2 H5 H5 HT HT HK HK RJ','trick':[],'history':["
                      "{'seat':0,'phase':'declare','move':'S2'},"
                      "{'seat':0,'phase':'bury','move':'S2 H5 H5 HT HT HK HK RJ'}]}");
    assert_string_equal(table_refusal(&table, "pass"), "you are to lead, and may not pass");
    table_play(&table, "BJ");
    view = table_view(&table);
    assert_has_fields(table_request(&view),
                      "{'seat':1,'kitty':'','trick':['BJ'],'leader':0,'winner':0,'trump':'S',"
                      "'cards_left':[24,25,25,25],'played':['BJ','','',''],'history':["
                      "{'seat':0,'phase':'declare','move':'S2'},"
                      "{'seat':0,'phase':'play','move':'BJ'}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_declaration_must_be_stronger),
        cmocka_unit_test(the_declarer_may_only_reinforce),
        cmocka_unit_test(jokers_declare_only_with_no_trump),
        cmocka_unit_test(declaring_once_allows_a_single_and_one_overcall),
        cmocka_unit_test(the_closing_round_needs_four_passes_in_a_row),
        cmocka_unit_test(the_final_declarer_deals_the_first_round_of_a_match),
        cmocka_unit_test(nobody_declares),
        cmocka_unit_test(a_redeal_takes_the_next_shuffle),
        cmocka_unit_test(deals_cycle_through_dealers_and_levels),
        cmocka_unit_test(only_the_dealer_sees_the_burial)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
