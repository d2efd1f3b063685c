/* Adds up a journal's boards. */
#ifndef TOURNAMENT_RESULTS_SUMMARY_H
#define TOURNAMENT_RESULTS_SUMMARY_H

#include "tournament/results/ledger.h"

typedef struct summary {
    uint64_t end_deal;
    tally sums;
    highlights *lopsided; /* by pairing */
} summary;

/* From the manifest's first deal up to `end_deal`, which every pairing must have reached. Free the
 * summary even on failure. */
bool summary_make(summary *total, const ledger *held, uint64_t end_deal, error *err);
void summary_free(summary *total);
int64_t summary_fault_count(const summary *total);

#endif
