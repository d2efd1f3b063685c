/* The first decision at which two playings of one deal differ. */
#ifndef TOURNAMENT_INSPECT_PARTING_H
#define TOURNAMENT_INSPECT_PARTING_H

#include "tournament/inspect/game_walk.h"
#include "tournament/util/json_writer.h"

typedef struct parting {
    game_walk walks[2]; /* each has stopped at its own choice */
    const void *state;  /* in which they part */
    unsigned side;      /* that was to act */
} parting;

/* False if every move is the same. Free it either way. */
bool parting_find(parting *split, const record_context *context, const game_log *one,
                  const game_log *other);
/* The fields `round`, `move`, `seat`, `phase`, `hand`, `old_move`, `new_move` (null for a forfeit)
 * and `position`, into an open object. */
void parting_write(const parting *split, json_writer *json);
void parting_free(parting *split);

#endif
