/* Tractor's rule options and presets. */
#ifndef ENGINE_TRACTOR_OPTIONS_H
#define ENGINE_TRACTOR_OPTIONS_H

#include "engine/options.h"

extern const rule_option tractor_options[];
extern const rule_preset tractor_presets[];

const char *tractor_contradiction(const leitai_rules *rules);

#endif
