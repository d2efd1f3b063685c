/* Reads a chunk in memory that keeps the games of every board. */
#ifndef TOURNAMENT_INSPECT_BOARD_LOGS_H
#define TOURNAMENT_INSPECT_BOARD_LOGS_H

#include "tournament/results/chunk.h"

typedef struct board_logs {
    board result;
    game_log legs[2]; /* without their outcomes */
} board_logs;

typedef struct board_reader {
    uint64_t first_deal;
    byte_reader boards, games;
} board_reader;

bool board_reader_open(board_reader *reader, const uint8_t *chunk, size_t size);
/* `next` starts as all zero, and may be used again. False at the end. */
bool board_reader_next(board_reader *reader, board_logs *next);
void board_logs_free(board_logs *logs);

#endif
