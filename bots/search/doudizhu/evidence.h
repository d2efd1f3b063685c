/* Imagining hands that explain the other seats' moves. The belief judges each rank by itself, so of
 * the hands that it draws, most would have been played otherwise. The policy says which. */
#ifndef BOTS_SEARCH_DOUDIZHU_EVIDENCE_H
#define BOTS_SEARCH_DOUDIZHU_EVIDENCE_H

#include "mind.h"

/* A game has at most 54 rounds of turns. */
enum { DZ_MAX_CLUES = 2 * 54 };

/* Another seat's move, and the table on which it was made. */
typedef struct dz_clue {
    dz_table table;
    uint64_t cards;
    uint64_t since; /* what that seat has played from then on */
} dz_clue;

typedef struct dz_evidence {
    const mind *nets;
    dz_referee *referee;
    dz_belief belief;
    dz_clue clue[DZ_MAX_CLUES];
    uint8_t order[DZ_MAX_CLUES]; /* those that rule out most hands drift to the front */
    unsigned clues, next_seat;
} dz_evidence;

void dz_gather_evidence(dz_evidence *self, const mind *nets, dz_referee *referee,
                        const leitai_view *view);

/* A hand for the next seat: one of so many `draws` from the belief, by how likely each is. */
uint64_t dz_draw_likely_hand(dz_evidence *self, unsigned draws, uint64_t *rng);

#endif
