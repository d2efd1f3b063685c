/* Dou Dizhu tables for tests: shuffled, stacked, or set down near the end of a game. */
#ifndef TESTS_SUPPORT_DOUDIZHU_TABLE_H
#define TESTS_SUPPORT_DOUDIZHU_TABLE_H

#include "engine/doudizhu/doudizhu.h"
#include "engine/doudizhu/notation.h"
#include "engine/doudizhu/state.h"
#include "tests/support/game_json.h"
#include "tests/support/test.h"

/* Its state points into it, so it stays where it was started. */
typedef struct ddz_table {
    shuffler cards;
    uint8_t pack[MAX_PACK];
    leitai_rules rules;
    ddz_state state;
} ddz_table;

uint64_t ddz_cards(const char *text);

/* Any options and a deal, drawn from the seed. A third of the deals are full of trios and fours. */
void ddz_table_at_random(ddz_table *table, uint64_t seed);
/* Three hands of 17; the rest is the kitty. Rules are as in a config, with ' for ". */
void ddz_table_stack(ddz_table *table, const char *rules, uint64_t deal,
                     const char *const hands[DDZ_SEATS]);
/* The landlord, in seat 0, has played the rest of the pack. `leader` is to lead. */
void ddz_table_end(ddz_table *table, const char *rules, const char *const hands[DDZ_SEATS],
                   unsigned leader);

leitai_view ddz_table_view(const ddz_table *table);
/* Makes each move, which must be legal. They are separated by spaces. */
void ddz_table_play(ddz_table *table, const char *moves);
leitai_move ddz_random_move(const leitai_view *view, uint64_t *rng);
/* Plays random games at random tables, and calls `check` before each move. */
void ddz_for_each_turn(unsigned games,
                       void (*check)(ddz_table *table, const leitai_view *view, uint64_t *rng));
/* The text lasts until the next call. */
const char *ddz_move_text(const leitai_view *view, leitai_move move);

#endif
