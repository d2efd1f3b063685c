/* One table at which every seat keeps a bot of its own, outside any tournament. */
#ifndef TOURNAMENT_INSPECT_FREE_TABLE_H
#define TOURNAMENT_INSPECT_FREE_TABLE_H

#include "tournament/run/job.h"

typedef struct free_table {
    venue place;
    const contestant *seats[MAX_SEATS]; /* NULL for the built-in algorithm */
} free_table;

/* Plays one deal and prints it trick by trick. */
bool free_table_show(const free_table *at, uint64_t deal, FILE *out, error *err);
/* Plays a range of deals and prints each seat's totals. */
void free_table_total(const free_table *at, uint64_t first_deal, uint64_t deals, FILE *out);

#endif
