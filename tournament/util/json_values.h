/* Values as people write them: a number or a truth value may be quoted, and a choice may be in any
 * letter case. An error says what was expected and what was found. */
#ifndef TOURNAMENT_UTIL_JSON_VALUES_H
#define TOURNAMENT_UTIL_JSON_VALUES_H

#include "tournament/util/json.h"

bool parse_int(const char *text, int64_t min, int64_t max, int64_t *value, error *err);
bool parse_real(const char *text, double min, double max, double *value, error *err);

bool value_int(const cJSON *item, int64_t min, int64_t max, int64_t *value, error *err);
bool value_real(const cJSON *item, double min, double max, double *value, error *err);
bool value_flag(const cJSON *item, bool *value, error *err);
/* `choices` ends with NULL. */
bool value_choice(const cJSON *item, const char *const *choices, size_t *index, error *err);
/* Text that is not empty, or a number as it was written. It belongs to the item. */
bool value_text(const cJSON *item, const char **text, error *err);
/* Whether it is null, or the word "none" or "null". */
bool value_is_none(const cJSON *item);

/* These walk a list. Any other value stands for a list of itself. */
const cJSON *first_listed(const cJSON *list);
const cJSON *next_listed(const cJSON *list, const cJSON *item);

void error_expected(error *err, const char *expected, const cJSON *found);
#define fail_expected(...) (error_expected(__VA_ARGS__), false)

#endif
