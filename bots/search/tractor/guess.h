/* A guess at the hidden cards. Swapping cards between its piles, by the Metropolis rule, turns it
 * into another that is drawn from the belief. */
#ifndef BOTS_SEARCH_TRACTOR_GUESS_H
#define BOTS_SEARCH_TRACTOR_GUESS_H

#include "belief.h"

enum { MAX_HIDDEN = 3 * 25 + TRACTOR_KITTY };

typedef struct tractor_guess {
    uint8_t face[MAX_HIDDEN], pile[MAX_HIDDEN];
    unsigned count;
    uint8_t copies[PILES][LEITAI_FACES], length[PILES][LEITAI_GROUPS];
} tractor_guess;

/* Starts from a deal that fits the view. */
void guess_read(tractor_guess *guess, const seat_sight *sight, const leitai_sim *sim);
/* Tries `sweeps` swaps for each card. */
void guess_stir(tractor_guess *guess, const round_setting *setting, const tractor_belief *belief,
                unsigned sweeps, uint64_t *rng);

/* Makes `sim` a deal that is drawn from the belief. */
void guess_deal(const seat_sight *sight, const tractor_belief *belief, uint64_t *rng,
                leitai_sim *sim);

#endif
