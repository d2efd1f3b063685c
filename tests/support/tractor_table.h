/* Tractor tables for tests: shuffled, stacked, or set down near the end of a round. */
#ifndef TESTS_SUPPORT_TRACTOR_TABLE_H
#define TESTS_SUPPORT_TRACTOR_TABLE_H

#include "engine/tractor/state.h"
#include "engine/tractor/tractor.h"
#include "tests/support/game_json.h"
#include "tests/support/test.h"

#include <cJSON.h>

/* Its state points into it, so it stays where it was started. */
typedef struct test_table {
    shuffler cards;
    uint64_t seed;
    bool clumped; /* its shuffles give long suits and many pairs */
    bool stacked; /* every shuffle is `pack` */
    uint8_t pack[MAX_PACK];
    leitai_rules rules;
    tractor_state state;
} test_table;

/* The last tricks of a round. Trump is hearts, and levels are ranks as the plugin header has them.
 */
typedef struct ending {
    const char *hands[SEATS], *kitty;
    uint8_t dealer, leader, team_level[2];
    int16_t points;
    uint16_t round;
} ending;

/* Options as in a config, with ' for ". */
leitai_rules tractor_rules(const char *json);
leitai_cards tractor_cards(const char *text);
#define assert_cards(actual, expected)                                                             \
    do {                                                                                           \
        char text_of_actual[LEITAI_TEXT_SIZE];                                                     \
        tractor_game.format_cards(actual, text_of_actual);                                         \
        assert_string_equal(text_of_actual, expected);                                             \
    } while (0)

void table_shuffle(test_table *table, leitai_rules rules, uint64_t seed, uint64_t deal);
/* Any combination of options, a deal and a way of shuffling, all drawn from the seed. */
void table_at_random(test_table *table, uint64_t seed);
/* The pack begins with `first`, and its kitty with `kitty`. The other cards go in face order. */
void table_stack(test_table *table, const char *rules, uint64_t deal, const char *first,
                 const char *kitty);
void table_end(test_table *table, const char *rules, const ending *position);

leitai_view table_view(const test_table *table);
/* Makes each move, which must be legal. They are separated by commas. */
void table_play(test_table *table, const char *moves);
/* Why the move is refused. The text lasts until the next call. */
const char *table_refusal(test_table *table, const char *move);
/* Passes that many times, or until declaring ends. */
void table_pass(test_table *table, unsigned times);
/* A legal move, often one that is not listed; with `shy`, never a declaration. */
leitai_move table_random_move(const leitai_view *view, bool shy, uint64_t *rng);
/* Up to `size` of the cards, often in pairs. */
leitai_cards some_cards(leitai_cards from, unsigned size, uint64_t *rng);

/* The caller deletes these. */
cJSON *table_record(const test_table *table);
cJSON *table_request(const leitai_view *view);
/* The answer of `judge`, or {"error": ...}. */
cJSON *judge_answer(const leitai_rules *rules, const cJSON *question);

#endif
