/* Pairs and tractors among the cards of one group. A run is one or more consecutive pairs. */
#ifndef ENGINE_TRACTOR_RUNS_H
#define ENGINE_TRACTOR_RUNS_H

#include "engine/tractor/cards.h"

/* The trumps have 18 faces, and no group has more. */
enum { MAX_PARTS = 18, MAX_TRACTORS = MAX_PARTS / 2 };

/* Lengths of tractors, longest first, packed from the low bits up. 0 is the empty list. */
typedef uint64_t run_list;
enum { RUN_BITS = 5 };

static inline unsigned first_run(run_list runs) {
    return runs & ((1u << RUN_BITS) - 1);
}

static inline run_list other_runs(run_list runs) {
    return runs >> RUN_BITS;
}

typedef struct lead_part {
    leitai_cards cards;
    uint8_t pairs; /* 0 for a single */
    uint8_t top;
} lead_part;

static inline uint32_t run_heights(unsigned lowest, unsigned length) {
    return ((1u << length) - 1) << lowest;
}

/* The heights at which a run of `length` can begin. */
static inline uint32_t run_starts(const card_order *order, uint32_t heights, unsigned length) {
    uint32_t starts = heights;
    for (unsigned i = 1; i < length; i++) {
        starts &= (starts >> 1) & order->links;
    }
    return starts;
}

/* Whether the pairs yield a run of each length, with no pair used twice. */
bool tractor_fits(const card_order *order, uint64_t pairs, run_list runs);
/* The greatest top that the first run can have while the others still fit, or -1. The list is not
 * empty. */
int tractor_best_fit(const card_order *order, uint64_t pairs, run_list runs);

/* Splits a lead into tractors, pairs and singles. Returns how many parts it has. */
unsigned tractor_split(const card_order *order, leitai_cards lead, lead_part parts[MAX_PARTS]);
/* The lengths of the tractors that these pairs split into, longest first. */
run_list tractor_lengths(const card_order *order, uint64_t pairs);
run_list tractor_with_run(run_list runs, unsigned length);
/* Sets the shape, length and rank of a lead from its cards. */
void tractor_classify(const card_order *order, leitai_move *lead);

#endif
