/* From a round's points to its score, and to the levels and dealer of a match's next round. */
#ifndef ENGINE_TRACTOR_SCORE_H
#define ENGINE_TRACTOR_SCORE_H

#include "engine/tractor/cards.h"

enum { MAX_ROUNDS = 500, ROUND_FORFEIT = 3, MATCH_FORFEIT = 13 };

typedef struct match_progress {
    uint8_t team_level[2];
    uint8_t dealer;
    int32_t score; /* for seats 0 and 2; 0 while the match goes on */
} match_progress;

/* For a last trick with this lead, if the attackers win it. */
unsigned tractor_kitty_multiplier(const leitai_rules *rules, const leitai_move *lead);
/* For the defenders. */
int32_t tractor_round_score(int32_t points);
/* Where a match stands after the round on `table`, whose last trick was won by `last_play`. */
match_progress tractor_advance_match(const leitai_view *table, int32_t points,
                                     const leitai_move *last_play);

#endif
