#include "tournament/run/watchdog.h"

#include "tournament/seat/usage.h"
#include "tournament/util/clock.h"

/* What a hang may cost on top of its limit. A slower bot loses nothing in a process of its own. */
enum { LONGEST_STALL_MS = 700 };

watchdog watchdog_start(int64_t now) {
    return (watchdog){.moved_ns = now, .game_began_ns = now, .weighed_ns = now};
}

static bool nears(int64_t elapsed_ns, int64_t limit_ms) {
    return limit_ms && elapsed_ns / NS_PER_MS > limit_ms / 2;
}

bool watchdog_barks(watchdog *dog, pid_t worker, const pulse *signs, const bot_limits *limits,
                    int64_t now) {
    const int running = signs->running;
    const uint64_t moves = signs->moves;
    const uint64_t games = signs->games;
    if (moves != dog->moves) {
        dog->moves = moves;
        dog->moved_ns = now;
    }
    if (games != dog->games || running == RUNNING_START_UP) {
        dog->games = games;
        dog->game_began_ns = now;
    }
    if (limits->memory_mb && now - dog->weighed_ns >= WATCHDOG_PERIOD_MS * NS_PER_MS) {
        dog->weighed_ns = now;
        if (process_status_of(worker).peak_kb / 1024 >= limits->memory_mb) {
            return true;
        }
    }
    const int64_t stalled = now - dog->moved_ns;
    if (running == RUNNING_START_UP) {
        return nears(stalled, limits->start_wall_ms);
    }
    return nears(now - dog->game_began_ns, limits->game_cpu_ms) ||
           (running == RUNNING_MOVES &&
            (stalled > LONGEST_STALL_MS * NS_PER_MS || nears(stalled, limits->move_wall_ms) ||
             nears(stalled, limits->move_cpu_ms)));
}
