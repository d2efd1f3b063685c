/* Sides, and what a finished game is worth. */
#ifndef ENGINE_DOUDIZHU_SCORE_H
#define ENGINE_DOUDIZHU_SCORE_H

#include "engine/doudizhu/state.h"

enum { DDZ_LANDLORD, DDZ_PEASANTS };

typedef struct ddz_result {
    int32_t score;  /* for the landlord */
    unsigned bombs; /* played, rockets included */
    bool spring;    /* only ever with bidding */
} ddz_result;

unsigned ddz_bombs_played(const leitai_move *history, unsigned length);
ddz_result ddz_result_of(const ddz_state *game);

/* These are operations of game_ops. */
casting ddz_cast(const void *state, unsigned seat);
game_outcome ddz_outcome(const void *state);

#endif
