/* Judging one move, and saying why it is refused. */
#ifndef ENGINE_DOUDIZHU_LEGALITY_H
#define ENGINE_DOUDIZHU_LEGALITY_H

#include "engine/doudizhu/combo.h"

enum { DDZ_TOP_BID = 3 };

/* All that the legal moves depend on. */
typedef struct ddz_turn {
    const leitai_rules *rules;
    const leitai_move *to_beat; /* NULL when leading or bidding */
    uint64_t hand;
    uint8_t phase, seat, best_bid;
} ddz_turn;

typedef enum ddz_refusal {
    DDZ_LEGAL,
    DDZ_GAME_IS_OVER,
    DDZ_CARDS_WHILE_BIDDING,
    DDZ_BID_OUT_OF_RANGE,
    DDZ_BID_TOO_LOW,
    DDZ_BID_WHILE_PLAYING,
    DDZ_NOT_CARDS,
    DDZ_NOT_HELD,
    DDZ_NO_COMBINATION,
    DDZ_LEADER_PASSED,
    DDZ_DOES_NOT_BEAT
} ddz_refusal;

/* The view's own history pointer and hand are not read, since a state keeps those apart. */
static inline ddz_turn ddz_turn_at(const leitai_view *view, const leitai_move *history,
                                   uint64_t hand) {
    return (ddz_turn){.rules = view->rules,
                      .to_beat = view->to_beat < view->history_len ? &history[view->to_beat] : NULL,
                      .hand = hand,
                      .phase = view->phase,
                      .seat = view->seat,
                      .best_bid = (uint8_t)view->points};
}

static inline ddz_turn ddz_turn_of(const leitai_view *view) {
    return ddz_turn_at(view, view->history, view->hand.a);
}

/* A pass in this turn, with every field set. */
static inline leitai_move ddz_pass(const ddz_turn *turn) {
    return (leitai_move){.phase = turn->phase, .seat = turn->seat};
}

/* `move` may hold any bits. If it is legal, `judged` is the same move with every field set. */
ddz_refusal ddz_judge_move(const ddz_turn *turn, const leitai_move *move, leitai_move *judged);

/* "" if the move is legal. */
void ddz_explain(const ddz_turn *turn, const leitai_move *move, char text[LEITAI_TEXT_SIZE]);

#endif
