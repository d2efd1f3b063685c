/* Stands in for child.c: the real player code talks to a bot whose output is the fuzzer's input. */
#ifndef TESTS_FUZZ_SUPPORT_SCRIPTED_BOT_H
#define TESTS_FUZZ_SUPPORT_SCRIPTED_BOT_H

#include "tests/fuzz/support/fuzz.h"
#include "tournament/seat/player.h"

/* A line of just this is the bot's exit. */
#define SCRIPTED_EXIT "\1"

/* Plays seat 1 until the first fault. A bot that declares many tables gets each view twice. */
void scripted_bot_play(const fuzz_table *table, buffer *output,
                       player *(*open)(const player_setup *setup, fault *why));

/* Offers `hello` and then a reply to each request as a seed, for one table or two. */
typedef void reply_writer(const game_ops *game, decision *const *made, size_t count, buffer *out);
void scripted_bot_add_seed(const fuzz_table *table, const buffer *hello, size_t table_count,
                           reply_writer *write);

#endif
