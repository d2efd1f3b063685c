/* An SVG badge for each bot, with its rank, rating and faults. */
#ifndef TOURNAMENT_REPORT_BADGES_H
#define TOURNAMENT_REPORT_BADGES_H

#include "tournament/report/ranking.h"

/* Writes them into `folder`, and removes those that it wrote earlier for bots that have left. */
bool badges_write(const ranking *table, const char *folder, error *err);

#endif
