/* Reads what a program says on the JSON-lines protocol. Any text may be passed. */
#ifndef TOURNAMENT_SEAT_PROGRAM_JSONL_REPLY_H
#define TOURNAMENT_SEAT_PROGRAM_JSONL_REPLY_H

#include "tournament/seat/player.h"

typedef struct jsonl_hello {
    bot_info info;
    bool compact; /* it wants the requests of a batch in their compact form */
} jsonl_hello;

/* On success the caller frees hello->info. A refusal is a failure, unless the bot does not play
 * `game` at all, which info.games then shows. */
bool jsonl_read_hello(const char *line, const game_ops *game, jsonl_hello *hello, fault *why);
/* These fill in each decision's move. Of its view they read only the phase. */
bool jsonl_read_move(const char *line, const game_ops *game, decision *asked, fault *why);
bool jsonl_read_moves(const char *line, const game_ops *game, decision *const *asked, size_t count,
                      fault *why);

#endif
