/* Exact play of the last few tricks, with every card known. */
#ifndef BOTS_SEARCH_TRACTOR_ENDING_H
#define BOTS_SEARCH_TRACTOR_ENDING_H

#include <leitai/bot.h>

enum { ENDING_MAX_CARDS = 4 };

/* The attackers' final points under best play by both teams, when no hand has more than
 * ENDING_MAX_CARDS. Adds the plays that it tried to *nodes. */
int ending_solve(const leitai_host *host, const leitai_sim *sim, uint64_t *nodes);

#endif
