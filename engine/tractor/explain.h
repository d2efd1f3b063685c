/* Refusals in words that a bot's author can act on. */
#ifndef ENGINE_TRACTOR_EXPLAIN_H
#define ENGINE_TRACTOR_EXPLAIN_H

#include "engine/tractor/turn.h"

/* Writes "" for a legal move. Returns `text`. */
const char *tractor_explain(const seat_turn *turn, leitai_cards cards, char text[LEITAI_TEXT_SIZE]);

#endif
