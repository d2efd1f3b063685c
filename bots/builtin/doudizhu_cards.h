/* Arithmetic on Dou Dizhu cards, for the bundled bots. Cards are `leitai_cards.a`. A set of ranks
 * has one bit in each rank's nibble, so it also reads as one card of each. */
#ifndef BOTS_BUILTIN_DOUDIZHU_CARDS_H
#define BOTS_BUILTIN_DOUDIZHU_CARDS_H

#include <leitai/bot.h>
#include <stdbool.h>

enum { DZ_SEATS = 3, DZ_RANKS = LEITAI_DDZ_RANKS, DZ_MAX_HAND = 20, DZ_KING = 10 };

#define DZ_ALL_RANKS UINT64_C(0x111111111111111)
#define DZ_CHAIN_RANKS UINT64_C(0x000111111111111)
#define DZ_JOKERS UINT64_C(0x110000000000000)

static inline unsigned dz_size(uint64_t cards) {
    return leitai_ddz_size((leitai_cards){cards, 0});
}

static inline unsigned dz_count(uint64_t cards, unsigned rank) {
    return leitai_ddz_count((leitai_cards){cards, 0}, rank);
}

/* The ranks held `times` times or more. */
static inline uint64_t dz_layer(uint64_t cards, unsigned times) {
    return ((cards + (8 - times) * DZ_ALL_RANKS) >> 3) & DZ_ALL_RANKS;
}

static inline uint64_t dz_exactly(uint64_t cards, unsigned times) {
    return dz_layer(cards, times) - dz_layer(cards, times + 1);
}

/* The lowest rank of a set, as a set. */
static inline uint64_t dz_first(uint64_t ranks) {
    return ranks & -ranks;
}

/* These two need at least one card. */
static inline unsigned dz_lowest(uint64_t cards) {
    return (unsigned)__builtin_ctzll(cards) / 4;
}

static inline unsigned dz_highest(uint64_t cards) {
    return (unsigned)(63 - __builtin_clzll(cards)) / 4;
}

static inline uint64_t dz_below(uint64_t cards, unsigned rank) {
    return cards & ((UINT64_C(1) << (4 * rank)) - 1);
}

static inline uint64_t dz_above(uint64_t cards, unsigned rank) {
    return cards - dz_below(cards, rank + 1);
}

/* Where `length` ranks of the set lie in a row. */
static inline uint64_t dz_runs(uint64_t ranks, unsigned length) {
    while (length-- > 1) {
        ranks &= (ranks & DZ_CHAIN_RANKS) >> 4;
    }
    return ranks;
}

static inline bool dz_has_rocket(uint64_t cards) {
    return (cards & DZ_JOKERS) == DZ_JOKERS;
}

/* The rocket counts as one. */
static inline unsigned dz_bombs(uint64_t cards) {
    return dz_size(dz_layer(cards, 4)) + dz_has_rocket(cards);
}

static inline bool dz_is_bomb(const leitai_move *move) {
    return move->shape >= LEITAI_BOMB;
}

/* How many cards of each rank the move's body has. */
static inline unsigned dz_width(const leitai_move *move) {
    return move->shape <= LEITAI_TRIO ? move->shape : move->shape <= LEITAI_TRIO_PAIRS ? 3 : 4;
}

/* NULL when the seat is to lead. */
static inline const leitai_move *dz_to_beat(const leitai_view *view) {
    return view->to_beat < view->history_len ? &view->history[view->to_beat] : NULL;
}

static inline bool dz_same_side(const leitai_view *view, unsigned seat) {
    return (seat == view->dealer) == (view->seat == view->dealer);
}

#endif
