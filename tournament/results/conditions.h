/* Results can be put together only if their conditions are equal. */
#ifndef TOURNAMENT_RESULTS_CONDITIONS_H
#define TOURNAMENT_RESULTS_CONDITIONS_H

#include "engine/game.h"
#include "tournament/seat/bot_spec.h"
#include "tournament/util/json_writer.h"

typedef struct conditions {
    const game_ops *game;
    char *seed;
    leitai_rules rules;
    bot_limits limits;
    bool forfeit;
    uint32_t engine_version, fallback_version;
} conditions;

/* The fields `game`, `rules`, `seed` (null unless it is to be shown), `seed_hash`, `limits`,
 * `on_fault` and `versions`, into an open object. */
void conditions_write(json_writer *json, const conditions *terms, bool show_seed);
/* Reads those fields, with the seed shown. The caller frees `seed`, even on failure. */
bool conditions_read(conditions *terms, const cJSON *object, error *err);

/* Fails, naming the first difference: the value in `terms`, "not" the one in `other`. */
bool conditions_match(const conditions *terms, const conditions *other, error *err);
/* Text that is equal for equal conditions. Rules at their defaults are left out, so that it does
 * not change when a later release adds an option. */
void conditions_summarise(const conditions *terms, buffer *out);

#endif
