/* Listing the legal moves. */
#ifndef ENGINE_DOUDIZHU_MOVEGEN_H
#define ENGINE_DOUDIZHU_MOVEGEN_H

#include "engine/doudizhu/legality.h"

/* Enough for any hand of 20 cards, and for a whole pack. */
enum { DDZ_HAND_MOVES = 768, DDZ_PACK_MOVES = 34324 };

/* Writes the legal moves, as many as there is room for, and returns how many it wrote. A pass
 * comes first; the rest are in order of shape, length, rank and kickers. */
uint32_t ddz_list_moves(const ddz_turn *turn, leitai_move *moves, uint32_t room);

/* Whether a move with kickers can be answered in kind. */
bool ddz_can_follow_kickers(const ddz_move_set *set, uint64_t hand, const leitai_move *last);

/* The ranks at which `hand` has a body that beats `last`'s. */
static inline uint64_t ddz_higher_bodies(uint64_t hand, const leitai_move *last) {
    const uint64_t ranks = ddz_at_least(hand, ddz_widths_of(last->shape).body);
    return ddz_run_starts(ranks & ddz_ranks_above(last->rank), last->length);
}

/* Whether there is any answer but a pass. */
static inline bool ddz_can_beat(const leitai_rules *rules, uint64_t hand, const leitai_move *last) {
    if (ddz_has_rocket(hand) || (ddz_at_least(hand, 4) && !ddz_is_bomb(last))) {
        return true;
    }
    return ddz_higher_bodies(hand, last) &&
           (!ddz_widths_of(last->shape).kicker ||
            ddz_can_follow_kickers(ddz_move_set_of(rules), hand, last));
}

#endif
