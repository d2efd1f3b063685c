/* Judges a world: plays on a little, then asks the evaluator or solves the ending. */
#ifndef BOTS_SEARCH_TRACTOR_PLAYOUT_H
#define BOTS_SEARCH_TRACTOR_PLAYOUT_H

#include <leitai/bot.h>

/* From this many cards in hand, a world is played to its end: 8 Elo. Before that, it is
 * played to the end of the trick and then evaluated: 17 Elo. */
enum { PLAY_OUT_FROM = 6 };

/* The world's worth to the attackers, roughly in points. It changes the world, and adds its effort
 * to *steps. `cards` is the size of the hand whose choice is being judged. */
float playout_worth(const leitai_host *host, leitai_sim *world, unsigned cards, uint64_t *steps);

#endif
