/* A world is one guess at the hidden cards. */
#ifndef BOTS_SEARCH_TRACTOR_WORLD_H
#define BOTS_SEARCH_TRACTOR_WORLD_H

#include "../planner/tractor_table.h"

/* Declares `name`, a leitai_sim on the stack. */
#define WORLD_SPACE(name, host)                                                                    \
    max_align_t name##_space[(host)->sim_size / sizeof(max_align_t) + 1];                          \
    leitai_sim *const name = (leitai_sim *)name##_space

/* A deal that fits all that the seat has seen, with a kitty that a dealer might have buried. */
void world_deal(const tractor_table *table, leitai_sim *world, uint64_t *rng);

#endif
