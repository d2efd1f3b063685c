/* Who enters: the bots named, the folders under --entries, or else the known plugins. */
#ifndef TOURNAMENT_CONFIG_ROSTER_H
#define TOURNAMENT_CONFIG_ROSTER_H

#include "tournament/config/config.h"
#include "tournament/config/document.h"

/* Fills in the entrants and the anchor. The limits and isolation must have been read. */
bool roster_read(document *doc, const config_sources *sources, config *conf);

#endif
