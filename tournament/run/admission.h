/* Decides who plays which game, before anything is played or written. */
#ifndef TOURNAMENT_RUN_ADMISSION_H
#define TOURNAMENT_RUN_ADMISSION_H

#include "tournament/run/session.h"

/* Fills in the session's events, with their rosters. Entrants that cannot be loaded are listed
 * together and fail it, unless the config says to leave them out. */
bool admit_entrants(session *self, error *err);

#endif
