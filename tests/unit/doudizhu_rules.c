/* Each option and each refusal, with the right value worked out from the rules. */
#include "tests/support/doudizhu_table.h"

#define BIDDING "{'bidding':true}"
/* Seat 0 plays a bomb and the rocket, and nobody else a card. */
#define SWEEP "456789TJQKA pass pass 55 pass pass 3333 pass pass BR pass pass K"

static const game_ops *const game = &doudizhu_game;
static const leitai_host *const host = &doudizhu_game.helpers;

/* The kitty is 55K. */
static void start(ddz_table *table, const char *rules, uint64_t deal, const char *moves) {
    static const char *const hands[] = {"3333456789TJQKABR", "44466677788892222",
                                        "599TTTJJJQQQKKAAA"};
    ddz_table_stack(table, rules, deal, hands);
    ddz_table_play(table, moves);
}

static void assert_record(const char *rules, const char *moves, const char *fields) {
    ddz_table table;
    start(&table, rules, 0, moves);
    assert_int_equal(game->to_act(&table.state), GAME_OVER);
    assert_has_fields(game_record(game, &table.state), fields);
}

static void without_bidding_only_bombs_double(void **state) {
    (void)state;
    assert_record("{}", SWEEP,
                  "{'hands':['3333456789TJQKABR','44466677788892222','599TTTJJJQQQKKAAA'],"
                  "'kitty':'55K','landlord':0,'stake':1,'bombs':2,'spring':false,'score':8}");
}

static void with_bidding_the_stake_and_a_spring_multiply(void **state) {
    (void)state;
    assert_record(BIDDING, "2 0 0 " SWEEP, "{'stake':2,'bombs':2,'spring':true,'score':32}");
    assert_record("{'preset':'botzone2'}", "3 " SWEEP, "{'stake':3,'score':48}");
    assert_record("{'preset':'botzone2','bidding':false}", SWEEP, "{'score':8}");
    assert_record(BIDDING, "2 0 0 456789TJQKA pass pass 55 pass 99 3333 pass pass BR pass pass K",
                  "{'spring':false,'score':16}");
}

static void peasants_spring_if_the_landlord_only_opened(void **state) {
    (void)state;
    assert_record(
        BIDDING, "0 1 0 9 T 3333 pass pass 456789TJQKA pass pass BR",
        "{'landlord':1,'spring':true,'score':-16,"
        "'tricks':[{'start':3,'winner':0},{'start':8,'winner':0},{'start':11,'winner':0}]}");
    assert_record(BIDDING, "0 1 0 9 pass pass K pass 3333 pass pass 456789TJQKA pass pass BR",
                  "{'spring':false,'score':-8}");
}

static void when_nobody_bids_seat_0_is_landlord_at_stake_1(void **state) {
    (void)state;
    ddz_table table;
    start(&table, BIDDING, 1, "0 0 0");
    const leitai_view view = ddz_table_view(&table);
    assert_has_fields(game_request(game, &view),
                      "{'phase':'play','seat':0,'landlord':0,'stake':1,'cards_left':[20,17,17],"
                      "'history':[{'seat':0,'phase':'bid','move':'0'},{'seat':1,'phase':'bid',"
                      "'move':'0'},{'seat':2,'phase':'bid','move':'0'}]}");
    assert_record(BIDDING, "0 0 0 " SWEEP, "{'landlord':0,'stake':1,'score':16}");
}

static void the_kitty_is_hidden_until_the_bidding_ends(void **state) {
    (void)state;
    ddz_table table;
    start(&table, BIDDING, 0, "1");
    leitai_view view = ddz_table_view(&table);
    assert_has_fields(game_request(game, &view),
                      "{'phase':'bid','seat':1,'landlord':null,'kitty':'','stake':1,'last':''}");
    assert_int_equal(host->moves(&view).count, 3);
    ddz_table_play(&table, "3 55");
    view = ddz_table_view(&table);
    assert_has_fields(game_request(game, &view),
                      "{'phase':'play','seat':2,'landlord':1,'kitty':'55K','stake':3,'last':'55',"
                      "'hand':'599TTTJJJQQQKKAAA','cards_left':[17,18,17],'played':['','55',''],"
                      "'leader':1,'winner':1}");
}

static void playing_one_kitty_card_leaves_the_others(void **state) {
    (void)state;
    ddz_table table;
    start(&table, BIDDING, 0, "0 3 5 pass pass");
    assert_string_equal(ddz_text(ddz_table_view(&table).hand.a).chars, "44456667778889K2222");
    ddz_table_play(&table, "9");
    const leitai_view view = ddz_table_view(&table);
    for (uint64_t rng = 0, i = 0; i < 100; i++) {
        ddz_state sim;
        host->sim_deal((void *)&sim, &view, &rng);
        assert_true(ddz_holds(sim.hands[1], ddz_cards("5K")));
    }
}

/* Side and position of each seat. */
static void assert_cast(const ddz_table *table, const char *expected) {
    char text[] = "?? ?? ??";
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        const casting cast = game->cast(&table->state, seat);
        text[3 * seat] = (char)('a' + cast.side);
        text[3 * seat + 1] = (char)('0' + cast.position);
    }
    assert_string_equal(text, expected);
}

static void the_winning_bidder_s_opponent_plays_both_peasants(void **state) {
    (void)state;
    ddz_table table;
    start(&table, "{}", 5, "");
    assert_cast(&table, "a0 b1 b2");
    start(&table, BIDDING, 5, "");
    assert_cast(&table, "b0 b0 a0");
    ddz_table_play(&table, "1 0 2");
    assert_cast(&table, "b1 b2 a0");
    start(&table, BIDDING, 5, "1 0 0");
    assert_cast(&table, "b0 a1 a2");
    ddz_table_play(&table, SWEEP);
    assert_int_equal(game->outcome(&table.state).score, -16);
    assert_string_equal(game->roles[game->outcome(&table.state).role], "peasants");
    start(&table, BIDDING, 3, "1 0 0 " SWEEP);
    assert_int_equal(game->outcome(&table.state).score, 16);
    assert_string_equal(game->roles[game->outcome(&table.state).role], "landlord");
}

static void assert_forfeit(const char *rules, uint64_t deal, const char *moves, int score,
                           const char *fields) {
    ddz_table table;
    start(&table, rules, deal, moves);
    game->forfeit(&table.state);
    assert_int_equal(game->to_act(&table.state), GAME_OVER);
    assert_int_equal(game->outcome(&table.state).score, score);
    assert_has_fields(game_record(game, &table.state), fields);
}

/* The deal has 3333, 2222 and the rocket. */
static void a_forfeit_doubles_for_every_bomb_played_or_held(void **state) {
    (void)state;
    assert_forfeit("{}", 0, "", -16, "{'score':-16,'bombs':0,'tricks':[]}");
    assert_forfeit("{}", 0, "3333", 16, "{'score':16,'bombs':1}");
    assert_forfeit("{}", 0, "3", 8, "{'score':8}");
    assert_forfeit(BIDDING, 0, "2 0 0 4", 32, "{'score':32,'spring':false}");
    assert_forfeit(BIDDING, 1, "", 48,
                   "{'score':48,'landlord':1,'stake':3,'kitty':'55K',"
                   "'hands':['3333456789TJQKABR','44466677788892222','599TTTJJJQQQKKAAA']}");
    assert_forfeit(BIDDING, 1, "2", -48, "{'score':-48,'landlord':1}");
}

static const char *why_refused(const leitai_view *view, const char *text) {
    static char why[LEITAI_TEXT_SIZE];
    leitai_move move;
    assert_int_equal(host->parse(view, text, &move), 0);
    assert_int_equal(*host->explain(view, &move, why) == '\0', host->check(view, &move) == 0);
    return why;
}

/* For a seat that holds the whole pack. */
static const char *refusal_after(int move_set, const char *last_text, const char *text) {
    const leitai_rules rules = {.moves = move_set};
    leitai_move last = {.cards.a = ddz_cards(last_text)};
    leitai_view view = {
        .phase = LEITAI_PLAY, .rules = &rules, .hand = {DDZ_PACK, 0}, .history = &last};
    view.history_len = host->check(&view, &last) == 0;
    return why_refused(&view, text);
}

static void the_move_sets_differ_where_engines_disagree(void **state) {
    (void)state;
    static const struct {
        const char *cards, *legal; /* in rlcard, botzone1 and botzone2 */
    } cases[] = {
        {"666777BR", "-++"},     {"7777BR", "-++"},           {"33344455", "+--"},
        {"333344", "+--"},       {"33334444", "-++"},         {"3333444456", "-+-"},
        {"333344445678", "--+"}, {"333344445566", "-+-"},     {"333444555777", "+--"},
        {"QQQKKKAAA222", "+--"}, {"3334445556667778", "---"}, {"AAA222", "---"},
        {"JQKA2", "---"},        {"33344453", "---"},         {"33334455", "+++"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int move_set = 0; move_set < 3; move_set++) {
            if ((*refusal_after(move_set, "", cases[i].cards) ? '-' : '+') !=
                cases[i].legal[move_set]) {
                fail_msg("%s in move set %d", cases[i].cards, move_set);
            }
        }
    }
}

static void a_shuttle_is_no_bomb_and_nothing_beats_the_rocket(void **state) {
    (void)state;
    assert_string_equal(refusal_after(LEITAI_MOVES_BOTZONE1, "KKKKAAAA", "3333"), "");
    assert_string_not_equal(refusal_after(LEITAI_MOVES_BOTZONE1, "5", "33334444"), "");
    assert_string_equal(refusal_after(0, "2222", "BR"), "");
    assert_string_equal(refusal_after(0, "BR", "2222"),
                        "2222 (a bomb) does not beat BR (the rocket): nothing does, so pass");
}

static void a_four_may_be_broken_for_a_straight(void **state) {
    (void)state;
    ddz_table table;
    ddz_table_end(&table, "{}", (const char *[]){"33334567", "8", "9"}, 0);
    ddz_table_play(&table, "34567");
    assert_int_equal(table.state.hands[0], ddz_cards("333"));
}

static void refusals_name_the_cards_and_the_rule(void **state) {
    (void)state;
    assert_string_equal(
        refusal_after(0, "34567", "456789"),
        "456789 (a straight of 6 cards) does not beat 34567 (a straight of 5 cards): "
        "play a higher move of that kind and length, a bomb, the rocket, or pass");
    assert_string_equal(refusal_after(0, "", "7777BR"),
                        "7777BR is no move: kickers may include one joker, but not both");
    assert_string_equal(refusal_after(0, "", "3456"),
                        "3456 is no move: a straight is 5 or more ranks in a row within 3 to A");
    ddz_table table;
    start(&table, BIDDING, 0, "2");
    leitai_view view = ddz_table_view(&table);
    assert_string_equal(why_refused(&view, "2"),
                        "a bid of 2 does not top the earlier 2: bid more, or 0");
    assert_string_equal(why_refused(&view, "K"), "it is time to bid 0 to 3, not to play cards");
    ddz_table_play(&table, "0 0 4");
    view = ddz_table_view(&table);
    assert_string_equal(why_refused(&view, "99"),
                        "you do not hold 99: your hand is 44466677788892222");
}

static void text_is_a_move_an_impossible_one_or_garbage(void **state) {
    (void)state;
    static const struct {
        const char *text;
        parse_result as_bid, as_play;
    } cases[] = {
        {"3", PARSED, PARSED},
        {" Pass\r", PARSED, PARSED},
        {"0", PARSED, PARSED_GARBAGE},
        {"4", PARSED_IMPOSSIBLE, PARSED},
        {"-1", PARSED_IMPOSSIBLE, PARSED_GARBAGE},
        {"259", PARSED_IMPOSSIBLE, PARSED},
        {"KKKKKKKKKKKKKKKKK", PARSED_IMPOSSIBLE, PARSED_IMPOSSIBLE},
        {"RRx", PARSED_GARBAGE, PARSED_GARBAGE},
        {"", PARSED_GARBAGE, PARSED_GARBAGE},
        {"过", PARSED_GARBAGE, PARSED_GARBAGE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char why[LEITAI_TEXT_SIZE];
        leitai_move move;
        assert_int_equal(game->parse_move(LEITAI_BID, cases[i].text, &move, why), cases[i].as_bid);
        assert_int_equal(game->parse_move(LEITAI_PLAY, cases[i].text, &move, why),
                         cases[i].as_play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_bidding_only_bombs_double),
        cmocka_unit_test(with_bidding_the_stake_and_a_spring_multiply),
        cmocka_unit_test(peasants_spring_if_the_landlord_only_opened),
        cmocka_unit_test(when_nobody_bids_seat_0_is_landlord_at_stake_1),
        cmocka_unit_test(the_kitty_is_hidden_until_the_bidding_ends),
        cmocka_unit_test(playing_one_kitty_card_leaves_the_others),
        cmocka_unit_test(the_winning_bidder_s_opponent_plays_both_peasants),
        cmocka_unit_test(a_forfeit_doubles_for_every_bomb_played_or_held),
        cmocka_unit_test(the_move_sets_differ_where_engines_disagree),
        cmocka_unit_test(a_shuttle_is_no_bomb_and_nothing_beats_the_rocket),
        cmocka_unit_test(a_four_may_be_broken_for_a_straight),
        cmocka_unit_test(refusals_name_the_cards_and_the_rule),
        cmocka_unit_test(text_is_a_move_an_impossible_one_or_garbage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
