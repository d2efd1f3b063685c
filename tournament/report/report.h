/* One game's report: every file that is derived from its result folder. */
#ifndef TOURNAMENT_REPORT_REPORT_H
#define TOURNAMENT_REPORT_REPORT_H

#include "tournament/report/history.h"
#include "tournament/report/selection.h"

typedef struct report {
    const char *folder;
    ranking table;
    history series; /* of no runs, unless several were given */
    recorded games;
    buffer page_data;
    size_t boards_requested; /* that were recorded */
} report;

/* Reads and checks all that it needs, and writes nothing. The report is of the last of `folders`,
 * which must outlive it. It must not be moved. Free it even on failure. */
bool report_read(report *self, const name_list *folders, const char *anchor_text,
                 const board_request *request, error *err);
/* Prints each path as it is written. */
bool report_write(const report *self, FILE *paths, error *err);
void report_free(report *self);

#endif
