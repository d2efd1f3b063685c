/* One game as the choices made in it. With the deal, that is enough to play it again. */
#ifndef TOURNAMENT_RESULTS_GAME_LOG_H
#define TOURNAMENT_RESULTS_GAME_LOG_H

#include "engine/game.h"
#include "tournament/util/bytes.h"
#include "tournament/util/fault.h"

typedef struct logged_fault {
    uint8_t seat, side;
    fault_kind kind;
    game_place place;
    char *reason;
} logged_fault;

typedef struct game_log {
    uint64_t deal;
    game_outcome outcome;
    buffer moves; /* packed; a seat's only legal move is left out */
    logged_fault faults[2 * MAX_SEATS];
    uint8_t fault_count;
    bool forfeited; /* at its last fault */
} game_log;

void game_log_add_move(game_log *log, unsigned phase, const leitai_move *move);
/* Reads the move at *offset, and moves past it. False at the end. */
bool game_log_next_move(const game_log *log, size_t *offset, leitai_move *move);
/* Covers the score and every move of the game's record, which is all that it depends on. */
uint32_t game_log_hash(const game_log *log, unsigned leg);
/* All but the deal and the outcome, as the journal keeps it. Decoding replaces just that. */
void game_log_encode(const game_log *log, buffer *out);
bool game_log_decode(game_log *log, byte_reader *in);
/* Keeps its memory for the next game. */
void game_log_clear(game_log *log);
void game_log_free(game_log *log);

#endif
