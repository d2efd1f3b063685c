/* Walks through the boards of one pairing whose games the journal keeps, in deal order. */
#ifndef TOURNAMENT_RESULTS_KEPT_BOARDS_H
#define TOURNAMENT_RESULTS_KEPT_BOARDS_H

#include "tournament/results/ledger.h"

typedef struct kept_cursor {
    size_t pairing;
    bool found; /* false once there are no more */
    uint64_t deal;
    kept_head head;

    const chunk_ref *chunk;
    uint64_t next_offset, next_deal, end_deal;
} kept_cursor;

/* Each goes to the next kept board before `end_deal`. Add no chunk while a cursor is in use. */
bool kept_first(kept_cursor *cursor, const ledger *held, size_t pairing_index, uint64_t end_deal,
                error *err);
bool kept_next(kept_cursor *cursor, const ledger *held, error *err);
/* Both legs of the board at the cursor, without their outcomes. */
bool kept_games(const kept_cursor *cursor, const ledger *held, game_log legs[2], error *err);

#endif
