/* The bot that a series of runs is measured from. */
#ifndef TOURNAMENT_REPORT_ANCHOR_H
#define TOURNAMENT_REPORT_ANCHOR_H

#include "tournament/report/ranking.h"

/* One game's folder in a series. */
typedef struct past_run {
    const char *folder;
    ranking table;
    cJSON *notes;
} past_run;

typedef struct anchor {
    char *bot;
    double elo;
} anchor;

/* `text` is NAME or NAME=ELO, or NULL for the best of the bots that are in every run. Warns if the
 * bot changed along the way. Free `bot` even on failure. */
bool anchor_choose(anchor *chosen, const past_run *runs, size_t count, const char *text,
                   error *err);

#endif
