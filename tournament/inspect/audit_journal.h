/* The published files must be the ones that the journal gives. */
#ifndef TOURNAMENT_INSPECT_AUDIT_JOURNAL_H
#define TOURNAMENT_INSPECT_AUDIT_JOURNAL_H

#include "tournament/inspect/run_folder.h"

/* The run must have a journal. A difference gives STATUS_FAILED, and damage STATUS_BAD_INPUT. */
bool audit_against_journal(const run_folder *run, error *err);
/* Whether standings.json is what these sums give. `source` says where they come from. */
bool audit_standings(const run_folder *run, const manifest *plan, const tally *sums,
                     const char *source, error *err);

#endif
