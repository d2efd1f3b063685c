/* What a game says of itself, as JSON that a test can look into. */
#ifndef TESTS_SUPPORT_GAME_JSON_H
#define TESTS_SUPPORT_GAME_JSON_H

#include "engine/game.h"

#include <cJSON.h>

/* JSON with ' for ". The caller deletes it. */
cJSON *quoted_json(const char *text);
/* Each field of `expected`, in JSON with ' for ", is in the object. Deletes the object. */
void assert_has_fields(cJSON *object, const char *expected);
/* Options as in a config, with ' for ". */
leitai_rules quoted_rules(const game_ops *game, const char *json);

/* The caller deletes these. */
cJSON *game_record(const game_ops *game, const void *state);
cJSON *game_request(const game_ops *game, const leitai_view *view);
/* The answer of `judge`, or {"error": ...}. */
cJSON *game_answer(const game_ops *game, const leitai_rules *rules, const cJSON *question);

#endif
