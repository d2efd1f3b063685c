/* A private folder for the time being. */
#ifndef TOURNAMENT_UTIL_SCRATCH_H
#define TOURNAMENT_UTIL_SCRATCH_H

#include "tournament/util/error.h"

/* Under TMPDIR or /tmp. Returns its path, or NULL. */
char *scratch_folder_make(error *err);
/* With all that is in it. It frees the path. */
void scratch_folder_remove(char *path);

#endif
