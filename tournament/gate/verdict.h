/* What a gate found, for a person, for a script and for CI. */
#ifndef TOURNAMENT_GATE_VERDICT_H
#define TOURNAMENT_GATE_VERDICT_H

#include "tournament/gate/sequence.h"
#include "tournament/results/manifest.h"

enum { GATE_FORMAT = 1 };

typedef struct verdict {
    const gate_sequence *test;
    const manifest *plan;
    const tally *sums;
    const char *reason;
    double elo, ci95; /* the candidate's less the baseline's; NAN if not known */
} verdict;

exit_status verdict_status(gate_ending ending);
void verdict_print(const verdict *found, FILE *out);
void verdict_write_json(const verdict *found, buffer *out);
void verdict_write_junit(const verdict *found, double seconds, buffer *out);

#endif
