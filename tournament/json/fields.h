/* The members of a parsed JSON object, for Leitai and for the engine. */
#ifndef TOURNAMENT_JSON_FIELDS_H
#define TOURNAMENT_JSON_FIELDS_H

#include "engine/fields.h"
#include "tournament/base/error.h"

#include <cJSON.h>

typedef struct JsonFields {
    field_reader fields;
    const cJSON *object;
} JsonFields;

JsonFields json_fields_of(const cJSON *object);

/* These match keys exactly, and give NULL or false for a missing value or another type. */
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_get_text(const cJSON *object, const char *key);
bool json_get_int(const cJSON *object, const char *key, int64_t *value);
bool json_as_int(const cJSON *item, int64_t *value);
/* False too if `text` is NULL. */
bool json_has_text(const cJSON *object, const char *key, const char *text);
/* These give NaN, or `otherwise`. */
double json_get_number(const cJSON *object, const char *key);
int64_t json_int_or(const cJSON *object, const char *key, int64_t otherwise);
const char *json_text_or(const cJSON *object, const char *key, const char *otherwise);

/* Unless `sound`, these refuse the file, naming the key. */
bool json_check_field(bool sound, const char *key, Error *err);
bool json_read_count(const cJSON *object, const char *key, int64_t *value, Error *err);

/* Takes the value, which replaces any member with that key. */
void json_set(cJSON *object, const char *key, cJSON *value);

/* Over a list's items or an object's members. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here */
#define JSON_EACH(item, parent)                                                                    \
    for (const cJSON *item = cJSON_GetArrayItem(parent, 0); item; item = item->next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
