/* Listing the legal moves. */
#ifndef ENGINE_DOUDIZHU_MOVEGEN_H
#define ENGINE_DOUDIZHU_MOVEGEN_H

#include "engine/doudizhu/legality.h"

/* Room for the moves of any hand of 20 cards, and of a whole pack. The spare room is more than all
 * the moves without kickers, so that listing those needs no check. */
enum {
    DDZ_SPARE_MOVES = 256,
    DDZ_HAND_MOVES = 768 + DDZ_SPARE_MOVES,
    DDZ_PACK_MOVES = 34324 + DDZ_SPARE_MOVES
};

/* A pass comes first; the rest are in order of shape, length, rank and kickers. If `room` is too
 * small, some moves with kickers are left out. */
leitai_moves ddz_list_moves(const leitai_view *view, leitai_move *list, uint32_t room);
/* The first of that list: a pass, a bid of 0, or the lowest card. */
void ddz_first_move(const ddz_turn *turn, leitai_move *move);

/* Whether a move with kickers can be answered in kind. */
bool ddz_can_follow_kickers(const ddz_move_set *set, uint64_t hand, const leitai_move *last);

/* The ranks at which `hand` has a body that beats `last`'s. */
static inline uint64_t ddz_higher_bodies(uint64_t hand, const leitai_move *last) {
    const uint64_t ranks = ddz_at_least(hand, ddz_widths_of(last->shape).body);
    return ddz_run_starts(ranks & ddz_ranks_above(last->rank), last->length);
}

/* Whether there is any answer but a pass. */
static inline bool ddz_can_beat(const leitai_rules *rules, uint64_t hand, const leitai_move *last) {
    const uint64_t bombs = ddz_is_bomb(last) ? 0 : ddz_at_least(hand, 4);
    uint64_t in_kind = ddz_higher_bodies(hand, last);
    if (ddz_widths_of(last->shape).kicker && in_kind) {
        in_kind = ddz_can_follow_kickers(ddz_move_set_of(rules), hand, last);
    }
    return (in_kind | bombs | ddz_has_rocket(hand)) != 0;
}

#endif
