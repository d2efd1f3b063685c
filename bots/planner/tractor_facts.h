/* What a play does to the trick, and what it costs the hand. */
#ifndef BOTS_PLANNER_TRACTOR_FACTS_H
#define BOTS_PLANNER_TRACTOR_FACTS_H

#include "tractor_table.h"

/* Chances that a seat yet to play can beat the best play so far. */
typedef struct tractor_threat {
    float in_suit, by_trumping;
} tractor_threat;

typedef struct trick_facts {
    bool wins;    /* this play would be the best so far */
    float stands; /* a throw's chance of standing; else 1 */
    tractor_threat threat[OTHERS];
    float ours; /* the chance that this team takes the trick */
} trick_facts;

/* A card's or a pair's power is 1 if nothing unseen beats it, and falls with each that does. */
typedef struct cost_facts {
    float points, trumps, height;
    float trump_power, side_power, pair_power;
    float pairs_broken, tractor_links;
    float voids;      /* side suits emptied */
    float shortening; /* progress towards a void */
    float last_guard; /* power lost by the hand's best trump */
} cost_facts;

trick_facts facts_of_trick(const tractor_table *table, const leitai_move *move);
cost_facts facts_of_cost(const tractor_table *table, leitai_cards cards);

/* The power of the best of these faces; 0 if there are none. */
float facts_best_power(const tractor_table *table, uint64_t faces);

/* The faces of a group that no unseen card beats. */
uint64_t facts_masters(const tractor_table *table, unsigned group);

#endif
