/* Cards as 15 four-bit counts in one word. A set of ranks is such a word with counts of 1. */
#ifndef ENGINE_DOUDIZHU_CARDS_H
#define ENGINE_DOUDIZHU_CARDS_H

#include <leitai/bot.h>
#include <stdbool.h>

enum { DDZ_SEATS = 3, DDZ_PACK_SIZE = 54, DDZ_DEALT = 17, DDZ_KITTY_SIZE = 3, DDZ_MAX_HAND = 20 };

#define DDZ_PACK UINT64_C(0x114444444444444)
#define DDZ_ALL_RANKS UINT64_C(0x111111111111111)
#define DDZ_CHAIN_RANKS UINT64_C(0x000111111111111)
#define DDZ_JOKERS UINT64_C(0x110000000000000)

static inline uint64_t ddz_card(unsigned rank) {
    return UINT64_C(1) << (4 * rank);
}

static inline leitai_cards ddz_public(uint64_t cards) {
    return (leitai_cards){cards, 0};
}

static inline unsigned ddz_count(uint64_t cards, unsigned rank) {
    return leitai_ddz_count(ddz_public(cards), rank);
}

static inline unsigned ddz_size(uint64_t cards) {
    return leitai_ddz_size(ddz_public(cards));
}

/* `cards` must not be empty. */
static inline unsigned ddz_lowest(uint64_t cards) {
    return (unsigned)__builtin_ctzll(cards) / 4;
}

/* The ranks held `count` times or more. Adding 8 - count carries into a nibble's top bit. */
static inline uint64_t ddz_at_least(uint64_t cards, unsigned count) {
    return ((cards + (8 - count) * DDZ_ALL_RANKS) >> 3) & DDZ_ALL_RANKS;
}

/* `cards` may hold any bits. */
static inline bool ddz_holds(uint64_t hand, uint64_t cards) {
    const uint64_t guards = UINT64_C(0x8888888888888888);
    return (((hand | guards) - cards) & ~cards & guards) == guards;
}

/* `cards` without as much of `taken` as it holds. */
static inline uint64_t ddz_without(uint64_t cards, uint64_t taken) {
    const uint64_t difference = (cards | 8 * DDZ_ALL_RANKS) - taken;
    return difference & 7 * ((difference >> 3) & DDZ_ALL_RANKS);
}

static inline uint64_t ddz_ranks_above(unsigned rank) {
    return DDZ_ALL_RANKS & (~UINT64_C(1) << (4 * rank));
}

/* `length` ranks in a row, from `rank` up. */
static inline uint64_t ddz_run(unsigned rank, unsigned length) {
    return (DDZ_ALL_RANKS >> (4 * (LEITAI_DDZ_RANKS - length))) << (4 * rank);
}

/* The ranks at which a body of `length` ranks can start. */
static inline uint64_t ddz_run_starts(uint64_t ranks, unsigned length) {
    for (unsigned i = 1; i < length; i++) {
        ranks &= (ranks & DDZ_CHAIN_RANKS) >> 4;
    }
    return ranks;
}

static inline bool ddz_has_rocket(uint64_t cards) {
    return (cards & DDZ_JOKERS) == DDZ_JOKERS;
}

static inline unsigned ddz_next_seat(unsigned seat) {
    return seat == DDZ_SEATS - 1 ? 0 : seat + 1;
}

#endif
