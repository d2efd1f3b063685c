/* Builds the state of an imagined round from a view. As leitai_host has them. */
#ifndef ENGINE_TRACTOR_SIM_H
#define ENGINE_TRACTOR_SIM_H

#include "engine/tractor/state.h"

void tractor_sim_deal(tractor_state *state, const leitai_view *view, uint64_t *rng);
bool tractor_sim_set(tractor_state *state, const leitai_view *view, const leitai_cards *hands);

#endif
