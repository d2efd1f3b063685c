/* Ranked results, as standings.json. */
#ifndef TOURNAMENT_RESULTS_STANDINGS_H
#define TOURNAMENT_RESULTS_STANDINGS_H

#include "tournament/results/manifest.h"

enum { STANDINGS_FORMAT = 1 };

/* Appends the whole file. `sums` may hold no deals at all. */
bool standings_write(const manifest *plan, const tally *sums, bool complete, buffer *out,
                     error *err);

#endif
