#include "tests/support/test.h"

#include "tournament/seat/program/botzone_reply.h"
#include "tournament/seat/program/jsonl_reply.h"

#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = -1, PACK = 54 };

typedef struct reply_case {
    const char *text;
    int verdict;
} reply_case;

static void moves_are_read_or_blamed(void **state) {
    (void)state;
    static const reply_case cases[] = {
        {"{\"move\":\"33\"}", ACCEPTED},
        {" {\"note\": [1], \"move\": \"33\", \"error\": null} ", ACCEPTED},
        {"{\"move\":\"33333\"}", FAULT_ILLEGAL},
        {"{\"error\":\"no weights\",\"move\":\"33\"}", FAULT_CRASH},
        {"", FAULT_PROTOCOL},
        {"33", FAULT_PROTOCOL},
        {"{\"move\":33}", FAULT_PROTOCOL},
        {"{\"Move\":\"33\"}", FAULT_PROTOCOL},
        {"{\"move\":\"xyz\"}", FAULT_PROTOCOL},
        {"{\"move\":\"33\"} junk", FAULT_PROTOCOL},
        {"{\"move\":\"33\",\"move\":\"44\"}", FAULT_PROTOCOL},
        {"{\"move\":\"33\\u0000x\"}", FAULT_PROTOCOL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        decision asked = {.view.phase = LEITAI_PLAY};
        fault why;
        const bool read = jsonl_read_move(cases[i].text, game_named("doudizhu"), &asked, &why);
        assert_int_equal(read ? ACCEPTED : (int)why.kind, cases[i].verdict);
        assert_true(!read || asked.move.cards.a == 2);
    }
}

static void a_batch_needs_one_move_for_each_request(void **state) {
    (void)state;
    const game_ops *game = game_named("doudizhu");
    decision bid = {.view.phase = LEITAI_BID};
    decision play = {.view.phase = LEITAI_PLAY};
    decision *const asked[] = {&bid, &play};
    fault why;
    assert_true(jsonl_read_moves("{\"moves\":[\"3\",\"3\"]}", game, asked, 2, &why));
    assert_true(bid.move.bid == 3 && play.move.cards.a == 1);
    assert_false(jsonl_read_moves("{\"moves\":[\"3\"]}", game, asked, 2, &why));
    assert_false(jsonl_read_moves("{\"moves\":[\"3\",\"3\",\"3\"]}", game, asked, 2, &why));
    assert_false(jsonl_read_moves("{\"moves\":[\"3\",null]}", game, asked, 2, &why));
}

static void a_hello_names_games_or_refuses(void **state) {
    (void)state;
    const game_ops *game = game_named("tractor");
    jsonl_hello hello;
    fault why;
    assert_true(jsonl_read_hello("{}", game, &hello, &why));
    assert_int_equal(hello.info.games, LEITAI_DOUDIZHU | LEITAI_TRACTOR);
    assert_false(hello.info.many_tables);
    bot_info_free(&hello.info);

    assert_true(jsonl_read_hello(
        "{\"name\":\"n\",\"games\":[\"doudizhu\",\"go\"],\"error\":\"no\"}", game, &hello, &why));
    assert_int_equal(hello.info.games, LEITAI_DOUDIZHU);
    assert_string_equal(hello.info.name, "n");
    bot_info_free(&hello.info);

    assert_false(jsonl_read_hello("{\"error\":\"no matches\"}", game, &hello, &why));
    assert_non_null(strstr(why.reason, "no matches"));
    assert_false(jsonl_read_hello("{\"games\":\"tractor\"}", game, &hello, &why));
}

static int botzone_verdict(const char *text, bool bidding) {
    botzone_reply reply;
    fault why;
    const bool read = botzone_read_reply(text, bidding, PACK, &reply, &why);
    botzone_reply_free(&reply);
    return read ? ACCEPTED : (int)why.kind;
}

static void botzone_responses_are_read_or_blamed(void **state) {
    (void)state;
    assert_int_equal(botzone_verdict("{\"response\":[0,53]}", false), ACCEPTED);
    assert_int_equal(botzone_verdict("{\"response\":[],\"debug\":\"\xb5\xd8\"}", false), ACCEPTED);
    assert_int_equal(botzone_verdict("{\"response\":[-1]}", false), FAULT_PROTOCOL);
    assert_int_equal(botzone_verdict("{\"response\":[1.5]}", false), FAULT_PROTOCOL);
    assert_int_equal(botzone_verdict("{\"response\":null}", false), FAULT_PROTOCOL);
    assert_int_equal(botzone_verdict("[1]", false), FAULT_PROTOCOL);
    assert_int_equal(botzone_verdict("{\"response\":3}", true), ACCEPTED);
    assert_int_equal(botzone_verdict("{\"response\":259}", true), FAULT_ILLEGAL);
    assert_int_equal(botzone_verdict("{\"response\":[]}", true), FAULT_PROTOCOL);
}

static void botzone_data_comes_back_as_written(void **state) {
    (void)state;
    botzone_reply reply;
    fault why;
    assert_true(botzone_read_reply("{ \"a:,\" : {\"data\":1} , \"data\" : [5000000000000001, "
                                   "\"\\u0000\"] ,\"response\":[],\"debug\":{\"x\":1}}",
                                   false, PACK, &reply, &why));
    assert_string_equal(reply.data, "[5000000000000001, \"\\u0000\"]");
    assert_string_equal(reply.debug, "{\"x\":1}");
    botzone_reply_free(&reply);

    for (int extra = 0; extra < 2; extra++) {
        char *text =
            text_format("{\"response\":[],\"data\":\"%*s\"}", BOTZONE_DATA_LIMIT + extra, "");
        assert_int_equal(botzone_verdict(text, false), extra ? FAULT_PROTOCOL : ACCEPTED);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_read_or_blamed),
        cmocka_unit_test(a_batch_needs_one_move_for_each_request),
        cmocka_unit_test(a_hello_names_games_or_refuses),
        cmocka_unit_test(botzone_responses_are_read_or_blamed),
        cmocka_unit_test(botzone_data_comes_back_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
