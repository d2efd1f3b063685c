/* What --dry-run prints. */
#ifndef TOURNAMENT_RUN_ESTIMATE_H
#define TOURNAMENT_RUN_ESTIMATE_H

#include "tournament/run/session.h"

/* Times every contestant, and says what would be played and how long it would take. */
bool estimate_print(const session *self, error *err);

#endif
