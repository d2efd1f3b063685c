/* Whether a throw stands, and what is led if it does not. */
#ifndef ENGINE_TRACTOR_THROW_H
#define ENGINE_TRACTOR_THROW_H

#include "engine/tractor/runs.h"

typedef struct throw_result {
    leitai_cards led; /* the whole throw if it stands */
    bool stands;
    int32_t penalty; /* points that move against the thrower's team */
} throw_result;

/* `hands` are by seat; the thrower's own is not read. */
throw_result tractor_throw(const leitai_rules *rules, const card_order *order, leitai_cards lead,
                           const leitai_cards hands[SEATS], unsigned thrower);
bool tractor_beats_part(const card_order *order, leitai_cards hand, const lead_part *part);
/* Of two beaten parts, whether the lead is taken from `x` rather than from `y`. */
bool tractor_forced_before(const leitai_rules *rules, const lead_part *x, const lead_part *y);

#endif
