/* Builds a legal follow or burial card by card, from preferences. */
#ifndef ENGINE_TRACTOR_FILL_H
#define ENGINE_TRACTOR_FILL_H

#include "engine/tractor/follow.h"

/* A choice from the duty's pool that can still be made legal. */
typedef struct filling {
    const card_order *order;
    const play_duty *duty;
    const pair_choices *choices; /* of exactly the pairs owed */
    leitai_cards chosen;
    unsigned missing;
} filling;

static inline filling filling_start(const card_order *order, const play_duty *duty,
                                    const pair_choices *choices) {
    return (filling){order, duty, choices, NO_CARDS, duty->count};
}

/* Takes one more card of that face, if some legal play has it along with those taken so far. */
bool tractor_fill_card(filling *fill, unsigned face);
/* Takes what it can of these faces, from the lowest up or from the highest down. */
void tractor_fill_from(filling *fill, uint64_t faces, bool highest_first);
/* Fills up with the lowest cards, and returns the whole play. */
leitai_cards tractor_fill_finish(filling *fill);

#endif
