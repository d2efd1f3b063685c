/* The standings for a spreadsheet. A missing figure is an empty field. */
#ifndef TOURNAMENT_REPORT_CSV_H
#define TOURNAMENT_REPORT_CSV_H

#include "tournament/report/ranking.h"
#include "tournament/util/buffer.h"

void csv_standings(const ranking *table, buffer *out);
void csv_pairings(const ranking *table, buffer *out);

#endif
