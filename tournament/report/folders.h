/* The folders that `report` and `history` are given. */
#ifndef TOURNAMENT_REPORT_FOLDERS_H
#define TOURNAMENT_REPORT_FOLDERS_H

#include "engine/game.h"
#include "tournament/util/file.h"

typedef struct game_folders {
    name_list of_game[GAME_COUNT]; /* in the order given */
} game_folders;

/* Each operand is a run's folder, or one game's. If `games` names any, the others are left out.
 * Free it even on failure. */
bool game_folders_find(game_folders *found, const name_list *operands, const name_list *games,
                       error *err);
void game_folders_free(game_folders *found);

#endif
