/* Rules to and from JSON, driven by each game's option table. */
#ifndef TOURNAMENT_UTIL_RULES_JSON_H
#define TOURNAMENT_UTIL_RULES_JSON_H

#include "engine/game.h"
#include "tournament/util/error.h"
#include "tournament/util/json_writer.h"

#include <cJSON.h>

/* Reads the object `rules.<game>`, or NULL for the standard rules: a preset, then the other keys.
 * It accepts all that rules_write writes. An error names the option. */
bool rules_read(const game_ops *game, const cJSON *object, leitai_rules *rules, error *err);
/* The same, also giving the member at fault, if there is one, so that its line can be named. */
bool rules_read_placed(const game_ops *game, const cJSON *object, leitai_rules *rules,
                       const cJSON **culprit, error *err);
/* An object with every option in force. */
void rules_write(json_writer *json, const char *key, const game_ops *game,
                 const leitai_rules *rules);
/* One option's value as a new string: a choice as its word, anything else as JSON. */
char *rule_value_text(const rule_option *option, const leitai_rules *rules);

#endif
