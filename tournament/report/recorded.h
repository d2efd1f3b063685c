/* An index of games.jsonl. It reads only the two ends of each line, since the file can hold
 * hundreds of megabytes; a game is parsed and checked in full when it is fetched. */
#ifndef TOURNAMENT_REPORT_RECORDED_H
#define TOURNAMENT_REPORT_RECORDED_H

#include "tournament/report/ranking.h"

#include <stdio.h>

enum { REASONS_PER_KIND = 5 };

/* The recorded legs of one board, which are neighbours in the file. */
typedef struct recorded_board {
    int64_t deal;
    size_t upper, lower; /* its bots' places in the ranking */
    off_t offset;
    size_t line, legs;
    bool faulted;
} recorded_board;

/* Equal faults of one bot, and the first of them. */
typedef struct fault_reason {
    char *text;
    int64_t count, leg;
    size_t board;
} fault_reason;

/* A bot's first reasons of each kind; a NULL text ends a list. */
typedef struct bot_reasons {
    fault_reason of_kind[FAULT_KINDS][REASONS_PER_KIND];
} bot_reasons;

typedef struct recorded {
    const ranking *table;
    char *path;
    FILE *stream;
    char *read_ahead; /* the stream's buffer */
    recorded_board *boards;
    size_t board_count, game_count;
    bot_reasons *reasons; /* by place in the ranking */
} recorded;

/* Reads a game's folder. Close it even on failure. */
bool recorded_open(recorded *games, const char *folder, const ranking *table, error *err);
void recorded_close(recorded *games);

/* A list of the board's records, for cJSON_Delete; NULL if one is damaged. */
cJSON *recorded_fetch(const recorded *games, const recorded_board *board, error *err);

#endif
