/* The kitty, penalties, scores, level changes and forfeits, each worked from the rules. */
#include "engine/tractor/notation.h"
#include "tests/support/tractor_table.h"

static test_table table;

static const char match[] = "{'match':true}";

/* Seat 1, an attacker, leads the last trick over a kitty of 15 points. */
static void assert_last_trick(const char *rules, const char *lead, const char *second,
                              const char *third, const char *dealers, const char *expected) {
    const ending position = {{dealers, lead, second, third}, "C5 CK", .leader = 1, .points = 10};
    table_end(&table, rules, &position);
    for (unsigned seat = 1; seat <= SEATS; seat++) {
        table_play(&table, position.hands[seat % SEATS]);
    }
    assert_int_equal(tractor_game.to_act(&table.state), GAME_OVER);
    assert_has_fields(table_record(&table), expected);
}

static void the_last_lead_multiplies_the_kitty(void **unused) {
    (void)unused;
    assert_last_trick("{}", "SA", "D3", "D4", "D5", "{'points':45,'kitty_multiplier':2}");
    assert_last_trick("{}", "SA", "D3", "D4", "H5", "{'points':10,'kitty_multiplier':0}");
    assert_last_trick("{}", "SA SA", "D3 D3", "D4 D4", "D6 D6", "{'points':70}");
    assert_last_trick("{}", "SA SQ", "D3 D3", "H4 H4", "D6 D6", "{'points':40}");
    assert_last_trick("{}", "SA SA SQ", "D3 D3 C3", "D4 D4 C4", "D6 D6 C6", "{'points':70}");
    assert_last_trick("{}", "S8 S8 S9 S9", "D3 D3 C3 C3", "D4 D4 C4 C4", "D6 D6 C6 C6",
                      "{'points':130,'kitty_multiplier':8,'score':-2}");
    static const char *const caps[][2] = {{"{}", "{'points':190,'kitty_multiplier':12}"},
                                          {"{'kitty_cap':4}", "{'points':70}"},
                                          {"{'kitty_cap':16}", "{'points':190}"},
                                          {"{'preset':'classic'}", "{'points':130}"}};
    for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
        assert_last_trick(caps[i][0], "S7 S7 S8 S8 S9 S9", "D3 D3 C3 C3 D7 D7", "D4 D4 C4 C4 D8 D8",
                          "D6 D6 C6 C6 D9 D9", caps[i][1]);
    }
}

static int points_after_throw(const char *rules, uint8_t dealer) {
    table_end(
        &table, rules,
        &(ending){
            {"S3 S3 S9", "S4 S4 SJ", "D3 D4 D6", "C3 C4 C6"}, "", .dealer = dealer, .points = 20});
    table_play(&table, "S3 S3 S9");
    return table_view(&table).points;
}

static void a_failed_throw_moves_points_against_its_team(void **unused) {
    (void)unused;
    assert_int_equal(points_after_throw("{}", 0), 20);
    const leitai_view view = table_view(&table);
    assert_has_fields(table_request(&view),
                      "{'trick':['S9'],'cards_left':[2,3,3,3],'history':"
                      "[{'seat':0,'phase':'play','move':'S9','tried':'S3 S3 S9'}]}");
    assert_int_equal(points_after_throw("{'throw_penalty':10}", 0), 30);
    assert_int_equal(points_after_throw("{'throw_penalty':10}", 1), 10);
    assert_int_equal(points_after_throw("{'throw_penalty':10,'penalty_per':'card'}", 1), -10);
    assert_has_fields(table_record(&table), "{'penalty':-30}");
}

/* Ends a round on these points. `winning_card` wins the last trick for seat `winner`. */
static void finish(const char *rules, ending position, unsigned winner, const char *winning_card) {
    static const char *const losers[] = {"C4", "C7", "C8", "C9"};
    for (unsigned seat = 0; seat < SEATS; seat++) {
        position.hands[seat] = seat == winner ? winning_card : losers[seat];
    }
    position.kitty = "";
    position.leader = (uint8_t)winner;
    table_end(&table, rules, &position);
    assert_true(tractor_game.skip_forced(&table.state, 0) < 0);
}

static void points_set_the_score(void **unused) {
    (void)unused;
    static const int16_t rows[][2] = {{-10, 3},  {0, 3},    {5, 2},    {35, 2},
                                      {40, 1},   {75, 1},   {80, -1},  {115, -1},
                                      {120, -2}, {155, -2}, {160, -3}, {400, -3}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        for (unsigned dealer = 0; dealer < SEATS; dealer++) {
            finish("{}", (ending){.dealer = (uint8_t)dealer, .points = rows[i][0]}, 0, "RJ");
            const game_outcome outcome = tractor_game.outcome(&table.state);
            assert_int_equal(outcome.score, dealer % 2 ? -rows[i][1] : rows[i][1]);
            assert_int_equal(outcome.role, dealer % 2);
        }
    }
}

/* Seat 1 deals. `levels` are the defenders' and the attackers', such as "JA". */
static ending at_levels(const char *levels, int16_t points) {
    ending position = {.dealer = 1, .points = points};
    for (unsigned i = 0; i < 2; i++) {
        position.team_level[!i] =
            (uint8_t)tractor_read_name(tractor_level_names, (char[]){levels[i], '\0'});
    }
    return position;
}

static void assert_next_levels(const char *expected) {
    assert_int_equal(tractor_game.to_act(&table.state), ROUND_OVER);
    tractor_game.next_round(&table.state);
    const leitai_view view = table_view(&table);
    const char levels[] = {*tractor_level_names[view.team_level[1]],
                           *tractor_level_names[view.team_level[0]], '\0'};
    assert_string_equal(levels, expected);
    assert_int_equal(view.level, view.team_level[view.dealer % 2]);
    assert_int_equal(view.seat, view.dealer);
    assert_int_equal(view.round, 1);
}

static void assert_rise(const char *rules, const char *levels, int16_t points, const char *next) {
    finish(rules, at_levels(levels, points), 0, "RJ");
    assert_next_levels(next);
    assert_int_equal(table_view(&table).dealer, points < 80 ? 3 : 2);
}

static void levels_rise_and_the_deal_moves_on(void **unused) {
    (void)unused;
    assert_rise(match, "35", 0, "65");
    assert_rise(match, "35", 35, "55");
    assert_rise(match, "35", 75, "45");
    assert_rise(match, "35", 115, "35");
    assert_rise(match, "35", 120, "36");
    assert_rise(match, "35", 160, "37");
    assert_rise(match, "35", 275, "39");
    assert_rise(match, "K5", 0, "A5");
    assert_rise(match, "AK", 200, "AA");
}

static void must_play_levels_are_not_skipped(void **unused) {
    (void)unused;
    const char *rules = "{'match':true,'must_play':['5','6','T']}";
    assert_rise(rules, "32", 0, "52");
    assert_rise(rules, "52", 0, "62");
    assert_rise(rules, "62", 0, "92");
    assert_rise(rules, "28", 200, "2T");
    assert_rise(rules, "2T", 200, "2T");
}

static void defenders_drop_back(void **unused) {
    (void)unused;
    static const struct {
        const char *rules, *levels, *card, *dropped;
    } drops[] = {{"{'match':true,'drop_j':true}", "J3", "SJ", "23"},
                 {"{'match':true,'drop_q':true}", "Q3", "SQ", "63"},
                 {"{'match':true,'drop_a':true}", "A3", "SA", "J3"}};
    for (size_t i = 0; i < 3; i++) {
        const ending lost = at_levels(drops[i].levels, 80);
        finish(drops[i].rules, lost, 2, drops[i].card);
        assert_next_levels(drops[i].dropped);
        finish(drops[(i + 1) % 3].rules, lost, 2, drops[i].card);
        assert_next_levels(drops[i].levels);
        finish(drops[i].rules, lost, 2, "RJ");
        assert_next_levels(drops[i].levels);
        finish(drops[i].rules, lost, 3, drops[i].card);
        assert_next_levels(drops[i].levels);
    }
    finish(drops[0].rules, at_levels("J3", 75), 2, "SJ");
    assert_next_levels("Q3");
}

/* For seats 0 and 2, who attack. */
static int32_t match_score(const char *rules, const char *levels, int16_t points, uint16_t round) {
    ending position = at_levels(levels, points);
    position.round = round;
    finish(rules, position, 0, "RJ");
    assert_int_equal(tractor_game.to_act(&table.state), GAME_OVER);
    assert_int_equal(tractor_game.outcome(&table.state).role, 0);
    return tractor_game.outcome(&table.state).score;
}

static void a_match_is_won_by_defending_the_last_level(void **unused) {
    (void)unused;
    assert_int_equal(match_score(match, "A9", 75, 0), -5);
    assert_int_equal(match_score(match, "AA", 75, 0), -1);
    const char *jokers = "{'match':true,'joker_level':true}";
    assert_rise(jokers, "A9", 75, "N9");
    assert_int_equal(table_view(&table).trump, LEITAI_NO_TRUMP);
    assert_rise(jokers, "K9", 0, "N9");
    assert_int_equal(match_score(jokers, "N9", 75, 0), -6);
}

static void a_match_ends_after_500_deals(void **unused) {
    (void)unused;
    assert_int_equal(match_score(match, "49", 75, 499), 4);
    assert_int_equal(match_score(match, "45", 75, 499), -1);
    assert_int_equal(match_score(match, "55", 80, 499), 1);
}

static void a_forfeit_loses_at_once(void **unused) {
    (void)unused;
    table_shuffle(&table, tractor_rules("{}"), 1, 1);
    tractor_game.forfeit(&table.state);
    assert_int_equal(tractor_game.to_act(&table.state), GAME_OVER);
    assert_int_equal(tractor_game.outcome(&table.state).score, 3);
    assert_has_fields(table_record(&table), "{'score':-3,'trump':null,'moves':[],'tricks':[]}");
    assert_int_not_equal(tractor_game.play(&table.state, &(leitai_move){0}), 0);

    table_shuffle(&table, tractor_rules(match), 1, 1);
    tractor_game.forfeit(&table.state);
    assert_int_equal(tractor_game.to_act(&table.state), GAME_OVER);
    assert_int_equal(tractor_game.outcome(&table.state).score, -13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_lead_multiplies_the_kitty),
        cmocka_unit_test(a_failed_throw_moves_points_against_its_team),
        cmocka_unit_test(points_set_the_score),
        cmocka_unit_test(levels_rise_and_the_deal_moves_on),
        cmocka_unit_test(must_play_levels_are_not_skipped),
        cmocka_unit_test(defenders_drop_back),
        cmocka_unit_test(a_match_is_won_by_defending_the_last_level),
        cmocka_unit_test(a_match_ends_after_500_deals),
        cmocka_unit_test(a_forfeit_loses_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
