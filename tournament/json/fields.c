#include "tournament/json/fields.h"

#include <math.h>
#include <string.h>

const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_get(object, key));
}

bool json_has_text(const cJSON *object, const char *key, const char *text) {
    const char *value = json_get_text(object, key);
    return value && text && strcmp(value, text) == 0;
}

bool json_as_int(const cJSON *item, int64_t *value) {
    const double number = cJSON_GetNumberValue(item); /* NaN for another type */
    const bool exact = fabs(number) < 0x1p53 && number == floor(number);
    if (exact) {
        *value = (int64_t)number;
    }
    return exact;
}

bool json_get_int(const cJSON *object, const char *key, int64_t *value) {
    return json_as_int(json_get(object, key), value);
}

double json_get_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(json_get(object, key));
}

int64_t json_int_or(const cJSON *object, const char *key, int64_t otherwise) {
    json_get_int(object, key, &otherwise);
    return otherwise;
}

const char *json_text_or(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = json_get_text(object, key);
    return text ? text : otherwise;
}

bool json_check_field(bool sound, const char *key, Error *err) {
    return sound || fail_input(err, "\"%s\" is missing or malformed", key);
}

bool json_read_count(const cJSON *object, const char *key, int64_t *value, Error *err) {
    return (json_get_int(object, key, value) && *value >= 0) ||
           fail_input(err, "\"%s\" is missing, or not a count", key);
}

void json_set(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

static const cJSON *item_of(const field_reader *in, const char *key) {
    return json_get(((const JsonFields *)in)->object, key);
}

static bool read_has(const field_reader *in, const char *key) {
    const cJSON *item = item_of(in, key);
    return item && !cJSON_IsNull(item);
}

static const char *read_text(const field_reader *in, const char *key) {
    return cJSON_GetStringValue(item_of(in, key));
}

static bool read_number(const field_reader *in, const char *key, int64_t *value) {
    return json_as_int(item_of(in, key), value);
}

static int read_list_size(const field_reader *in, const char *key) {
    const cJSON *list = item_of(in, key);
    return cJSON_IsArray(list) ? cJSON_GetArraySize(list) : -1;
}

static const char *read_list_text(const field_reader *in, const char *key, int index) {
    const cJSON *list = item_of(in, key);
    return cJSON_IsArray(list) ? cJSON_GetStringValue(cJSON_GetArrayItem(list, index)) : NULL;
}

JsonFields json_fields_of(const cJSON *object) {
    return (JsonFields){{read_has, read_text, read_number, read_list_size, read_list_text}, object};
}
