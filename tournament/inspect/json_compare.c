#include "tournament/inspect/json_compare.h"

#include "tournament/util/buffer.h"
#include "tournament/util/json.h"

#include <stdlib.h>

/* The way down from the top, which is spelt out only if there is a difference. */
typedef struct step {
    const struct step *above;
    const char *key; /* NULL in a list */
    int index;
} step;

static void spell_path(const step *at, buffer *out) {
    if (!at) {
        return;
    }
    spell_path(at->above, out);
    if (at->key) {
        buffer_printf(out, "%s%s", out->size ? "." : "", at->key);
    } else {
        buffer_printf(out, "[%d]", at->index);
    }
}

static char *spell_value(const cJSON *value) {
    char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    return text ? text : text_copy("absent");
}

static bool fail_differing(const cJSON *found, const cJSON *expected, const step *at, error *err) {
    buffer path = {0};
    spell_path(at, &path);
    char *is = spell_value(found), *should_be = spell_value(expected);
    error_set(err, STATUS_FAILED, "%s is %.200s, but should be %.200s",
              at ? buffer_text(&path) : "it", is, should_be);
    free(should_be);
    free(is);
    buffer_free(&path);
    return false;
}

static bool values_match(const cJSON *found, const cJSON *expected, const step *at, error *err);

static bool objects_match(const cJSON *found, const cJSON *expected, const step *at, error *err) {
    for (const cJSON *field = expected->child; field; field = field->next) {
        const step down = {at, field->string, 0};
        if (!values_match(json_get(found, field->string), field, &down, err)) {
            return false;
        }
    }
    if (cJSON_GetArraySize(found) == cJSON_GetArraySize(expected)) {
        return true;
    }
    const cJSON *extra = found->child;
    while (extra->next && json_get(expected, extra->string)) {
        extra = extra->next;
    }
    return fail_differing(extra, NULL, &(step){at, extra->string, 0}, err);
}

static bool lists_match(const cJSON *found, const cJSON *expected, const step *at, error *err) {
    step down = {at, NULL, 0};
    for (found = found->child, expected = expected->child; found && expected; down.index++) {
        if (!values_match(found, expected, &down, err)) {
            return false;
        }
        found = found->next;
        expected = expected->next;
    }
    return (!found && !expected) || fail_differing(found, expected, &down, err);
}

static bool values_match(const cJSON *found, const cJSON *expected, const step *at, error *err) {
    if (cJSON_IsObject(found) && cJSON_IsObject(expected)) {
        return objects_match(found, expected, at, err);
    }
    if (cJSON_IsArray(found) && cJSON_IsArray(expected)) {
        return lists_match(found, expected, at, err);
    }
    return cJSON_Compare(found, expected, true) || fail_differing(found, expected, at, err);
}

bool json_matches(const cJSON *found, const cJSON *expected, error *err) {
    return values_match(found, expected, NULL, err);
}

bool json_matches_text(const cJSON *found, const char *text, size_t size, error *err) {
    cJSON *expected = json_parse(text, size, err);
    const bool same = expected && json_matches(found, expected, err);
    cJSON_Delete(expected);
    return same;
}
