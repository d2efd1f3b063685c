/* What a sandboxed bot must not be let read: the seed, the results and its rivals. */
#ifndef TOURNAMENT_RUN_SECRETS_H
#define TOURNAMENT_RUN_SECRETS_H

#include "tournament/config/config.h"

/* Every entrant must have been prepared. `outputs` are canonical folders. */
bool entrant_sees_no_secrets(const entrant *who, const config *conf, const name_list *outputs,
                             error *err);

#endif
