/* Deals a view's unseen cards at random, in a way that fits what it shows. */
#ifndef ENGINE_TRACTOR_SAMPLE_H
#define ENGINE_TRACTOR_SAMPLE_H

#include "engine/tractor/cards.h"

void tractor_sample_hands(const leitai_view *view, uint64_t *rng, leitai_cards hands[SEATS]);

#endif
