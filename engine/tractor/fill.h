/* Builds a legal follow or burial card by card, from preferences. */
#ifndef ENGINE_TRACTOR_FILL_H
#define ENGINE_TRACTOR_FILL_H

#include "engine/tractor/follow.h"

/* A choice from the duty's pool that can still be made legal. */
typedef struct filling {
    const play_duty *duty;
    const pair_choices *choices; /* of exactly the pairs owed */
    leitai_cards chosen;
    unsigned missing;
} filling;

/* Every card of a pool: plain suits before trumps, and then from low to high. */
typedef struct sorted_cards {
    unsigned count;
    uint8_t face[PACK_SIZE];
} sorted_cards;

void tractor_sort(const card_order *order, leitai_cards cards, sorted_cards *sorted);

static inline filling filling_start(const play_duty *duty, const pair_choices *choices) {
    return (filling){duty, choices, NO_CARDS, duty->count};
}

/* Whether some legal play holds these cards. */
bool tractor_can_extend(const play_duty *duty, const pair_choices *choices, leitai_cards chosen);

/* Takes one more card of a face, if `wanted` has it and some legal play holds it along with the
 * cards taken so far. The filling is not full. */
static inline void fill_card(filling *fill, unsigned face, uint64_t wanted) {
    const uint64_t left = leitai_tractor_remove(fill->duty->pool, fill->chosen).a;
    const leitai_cards card = {face_bit(face) & wanted & left, 0};
    const leitai_cards chosen = leitai_tractor_add(fill->chosen, card);
    if (!fill->duty->pairs || tractor_can_extend(fill->duty, fill->choices, chosen)) {
        fill->chosen = chosen;
        fill->missing -= card.a != 0;
    }
}

/* Fills up with the lowest cards, and returns the whole play. */
static inline leitai_cards fill_up(filling *fill, const sorted_cards *pool) {
    for (unsigned i = 0; i < pool->count && fill->missing; i++) {
        fill_card(fill, pool->face[i], ALL_FACES);
    }
    return leitai_tractor_add(fill->duty->forced, fill->chosen);
}

#endif
