/* Watches a worker that runs plugins inside itself, where nothing times their moves. It barks well
 * before any limit is reached; the chunk is then played the reference way, which judges exactly. */
#ifndef TOURNAMENT_RUN_WATCHDOG_H
#define TOURNAMENT_RUN_WATCHDOG_H

#include "tournament/play/referee.h"

#include <sys/types.h>

enum { WATCHDOG_PERIOD_MS = 20 };

typedef struct watchdog {
    uint64_t moves, games;
    int64_t moved_ns, game_began_ns, weighed_ns;
} watchdog;

watchdog watchdog_start(int64_t now);
bool watchdog_barks(watchdog *dog, pid_t worker, const pulse *signs, const bot_limits *limits,
                    int64_t now);

#endif
