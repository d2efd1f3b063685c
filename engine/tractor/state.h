/* A game of Tractor with every card known: the referee's state, and a bot's simulation. */
#ifndef ENGINE_TRACTOR_STATE_H
#define ENGINE_TRACTOR_STATE_H

#include "engine/game.h"
#include "engine/tractor/score.h"
#include "engine/tractor/turn.h"

/* 4 declarations, 100 plays, and a failed throw before every lead but the last. */
enum { HISTORY_ROOM = 4 + DEALT_SIZE + HAND_SIZE - 1 };
/* The shuffles that a round may use before a kitty card is flipped after all. */
enum { MAX_SHUFFLES = 16 };

typedef struct tractor_state {
    /* What every seat may know, with no history, hand or kitty. Its `unseen` is the cards not yet
     * played. */
    leitai_view table;
    card_order order;
    leitai_cards hands[SEATS];
    leitai_cards kitty;    /* as picked up, and then as buried */
    const shuffler *cards; /* NULL in a simulation */
    uint64_t deal;
    uint32_t steps;

    uint8_t first_seat; /* gets the first card */
    uint8_t dealt;
    int8_t passes; /* in a row, in the closing round; -1 until that begins */

    uint8_t best_power; /* in this trick */
    uint8_t failed_throws;
    uint8_t kitty_multiplier;
    int32_t captured, penalty; /* the attackers' points are their sum */

    int32_t round_score; /* for the dealer's side; 0 while the round goes on */
    match_progress next; /* once the round is over; its score serves a single deal too */
    uint8_t pack[PACK_SIZE];
    leitai_move history[HISTORY_ROOM];
} tractor_state;

static inline seat_turn turn_of_state(const tractor_state *state) {
    return (seat_turn){&state->table, state->history, state->hands[state->table.seat],
                       &state->order};
}

static inline int32_t attackers_points(const tractor_state *state) {
    return state->captured + state->penalty;
}

/* 0 for seats 0 and 2, which also stand in while there is no dealer. */
static inline unsigned defending_side(const leitai_view *table) {
    return table->dealer == LEITAI_NONE ? 0 : table->dealer % 2u;
}

/* Empties all but the pack and the history, which are read only as far as they are written. */
void tractor_clear(tractor_state *state);
void tractor_view(const tractor_state *state, leitai_view *view);

/* ---- Dealing and declaring (deal.c). */
void tractor_start(tractor_state *state, const leitai_rules *rules, const shuffler *cards,
                   uint64_t deal);
void tractor_next_round(tractor_state *state);
/* After a pass, or a legal declaration that has been written just past the history's end. */
void tractor_answer(tractor_state *state, leitai_cards shown);
/* Passes for seats that cannot declare, until one can, one is watching, or declaring ends. */
void tractor_skip_passes(tractor_state *state, unsigned watching);

/* ---- Burying and trick play (state.c). */
refusal tractor_play(tractor_state *state, leitai_cards cards);
void tractor_skip_forced(tractor_state *state, unsigned watching);
void tractor_forfeit(tractor_state *state);

#endif
