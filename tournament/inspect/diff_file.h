/* What `leitai diff` found, as JSON and for the terminal. */
#ifndef TOURNAMENT_INSPECT_DIFF_FILE_H
#define TOURNAMENT_INSPECT_DIFF_FILE_H

#include "tournament/inspect/comparison.h"

enum { DIFF_FORMAT = 1 };

/* Appends the whole file. `seed` is NULL if it is not to be shown. */
bool diff_write(const comparison *study, const char *seed, bool complete, buffer *out, error *err);
/* `diff` is that file, parsed. */
void diff_print(const cJSON *diff, FILE *out);

#endif
