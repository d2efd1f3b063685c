/* Who may declare what. */
#ifndef ENGINE_TRACTOR_DECLARE_H
#define ENGINE_TRACTOR_DECLARE_H

#include "engine/tractor/cards.h"

enum { SINGLE_STRENGTH = 1, PAIR_STRENGTH, SMALL_JOKERS_STRENGTH, BIG_JOKERS_STRENGTH };

typedef struct declarable {
    uint64_t singles, pairs; /* faces */
} declarable;

/* What a seat could declare if it held the cards, after the declarations in `history`. */
declarable tractor_declarable(const leitai_view *table, const leitai_move *history, unsigned seat);
/* 0 if the cards are not a declaration at that level. */
unsigned tractor_strength(leitai_cards cards, unsigned level);

static inline bool can_declare(declarable open, leitai_cards hand) {
    return ((open.singles & hand.a) | (open.pairs & hand.b)) != 0;
}

/* While declaring. */
static inline unsigned cards_dealt(const leitai_view *table) {
    const uint8_t *left = table->cards_left;
    return (unsigned)(left[0] + left[1] + left[2] + left[3]);
}

#endif
