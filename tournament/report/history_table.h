/* Ratings over a series of runs, for the terminal. */
#ifndef TOURNAMENT_REPORT_HISTORY_TABLE_H
#define TOURNAMENT_REPORT_HISTORY_TABLE_H

#include "tournament/report/history.h"

void history_print(const history *series, FILE *out);

#endif
