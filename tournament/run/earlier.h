/* The runs that a session builds on: the one it resumes, and the one it reuses. */
#ifndef TOURNAMENT_RUN_EARLIER_H
#define TOURNAMENT_RUN_EARLIER_H

#include "tournament/run/session.h"

/* By game. A journal that is not there is all zero. */
typedef struct earlier_runs {
    journal resumed[GAME_COUNT], reused[GAME_COUNT];
    char *published_seed; /* from the resumed standings, in case the journal has lost it */
} earlier_runs;

/* Close it even on failure. */
bool earlier_open(earlier_runs *before, const session *self, error *err);
void earlier_close(earlier_runs *before);

/* NULL or 0 if there is none. */
const char *earlier_seed(const earlier_runs *before);
uint64_t earlier_deals(const earlier_runs *before, const game_ops *game);

/* Fails, naming what changed, if the resumed run cannot go on under this manifest. */
bool earlier_allow(const earlier_runs *before, const manifest *plan, error *err);
/* Copies in what can be reused, and says why if that is nothing. */
bool earlier_reuse(const earlier_runs *before, ledger *held, error *err);

#endif
