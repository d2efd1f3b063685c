/* Times whole tournaments between two random bots: every move judged, the journal on. */
#ifndef TOURNAMENT_RUN_BENCH_H
#define TOURNAMENT_RUN_BENCH_H

#include "engine/game.h"
#include "tournament/util/file.h"

typedef struct bench_case {
    const char *name;
    const char *bot, *isolation;
    bool one_table;
    bool slow_start; /* played in as few chunks as can be, as a user would be advised to */
    unsigned workers;
    uint64_t deals[GAME_COUNT]; /* a second's worth or more */
} bench_case;

/* Ends with a NULL name. */
extern const bench_case bench_cases[];

typedef struct bench_result {
    uint64_t deals;
    double cpu_seconds, wall_seconds; /* of every process, from loading the bots to the last file */
    double peak_mb;                   /* of the largest process so far */
    uint64_t digest;
} bench_result;

/* `deals` may be 0 for the case's own. `settings` are as for --set. */
bool bench_run(const bench_case *which, const game_ops *game, uint64_t deals,
               const name_list *settings, bench_result *result, error *err);

#endif
