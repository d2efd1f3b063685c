/* Shows a run's games in the terminal. */
#ifndef TOURNAMENT_INSPECT_VIEWING_H
#define TOURNAMENT_INSPECT_VIEWING_H

#include "tournament/inspect/run_folder.h"

typedef struct viewing {
    uint64_t deal;
    const char *pair; /* "A,B", or one bot's name; NULL for every pairing */
    int leg;          /* negative for both */
    bool recorded_only;
    const isolation *mode; /* as for rerun_board */
} viewing;

/* Whether the run has a pairing that `pair` names. */
bool viewing_fits(const run_folder *run, const char *pair);
/* Each prints on stdout, reports its own errors, and returns the exit status. */
int viewing_show(const run_folder *run, const viewing *wanted);
/* The first recorded games, whatever their deal. */
int viewing_list(const run_folder *run, const viewing *wanted);

#endif
