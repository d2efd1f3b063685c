/* Plays a board that was not recorded again, with the run's own bots. */
#ifndef TOURNAMENT_INSPECT_RERUN_H
#define TOURNAMENT_INSPECT_RERUN_H

#include "tournament/inspect/board_logs.h"
#include "tournament/inspect/run_folder.h"

typedef struct rerun {
    board_logs now;
    board then; /* as the journal has it */
} rerun;

/* Fails if a bot is gone or has changed. `mode` is NULL for the sandbox. Free
 * `again->now` even on failure. */
bool rerun_board(const run_folder *run, size_t pairing_index, uint64_t deal, const isolation *mode,
                 rerun *again, error *err);

#endif
