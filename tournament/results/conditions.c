#include "tournament/results/conditions.h"

#include "tournament/util/json_fields.h"
#include "tournament/util/rules_json.h"
#include "tournament/util/seed.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *key;
    size_t offset;
} limit_fields[] = {
    {"move_cpu_ms", offsetof(bot_limits, move_cpu_ms)},
    {"game_cpu_ms", offsetof(bot_limits, game_cpu_ms)},
    {"move_wall_ms", offsetof(bot_limits, move_wall_ms)},
    {"start_wall_ms", offsetof(bot_limits, start_wall_ms)},
    {"memory_mb", offsetof(bot_limits, memory_mb)},
};

static int64_t limit_of(const conditions *terms, size_t field) {
    int64_t value = 0;
    memcpy(&value, (const char *)&terms->limits + limit_fields[field].offset, sizeof value);
    return value;
}

static const char *on_fault(const conditions *terms) {
    return terms->forfeit ? "forfeit" : "builtin";
}

void conditions_write(json_writer *json, const conditions *terms, bool show_seed) {
    char hash[SEED_HASH_SIZE];
    seed_hash(terms->seed, hash);
    json_put_text(json, "game", terms->game->name);
    rules_write(json, "rules", terms->game, &terms->rules);
    json_put_text(json, "seed", show_seed ? terms->seed : NULL);
    json_put_text(json, "seed_hash", hash);
    json_open_object(json, "limits");
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        if (limit_of(terms, i)) {
            json_put_int(json, limit_fields[i].key, limit_of(terms, i));
        } else {
            json_put_text(json, limit_fields[i].key, NULL);
        }
    }
    json_close(json);
    json_put_text(json, "on_fault", on_fault(terms));
    json_open_object(json, "versions");
    json_put_int(json, "engine", terms->engine_version);
    json_put_int(json, "fallback", terms->fallback_version);
    json_close(json);
}

bool conditions_read(conditions *terms, const cJSON *object, error *err) {
    *terms = (conditions){0};
    const char *game = json_get_text(object, "game");
    const char *seed = json_get_text(object, "seed");
    const char *fault_rule = json_get_text(object, "on_fault");
    int64_t engine = 0;
    int64_t fallback = 0;
    terms->game = game ? game_named(game) : NULL;
    if (!terms->game || !seed || !fault_rule ||
        !json_get_int(json_get(object, "versions"), "engine", &engine) ||
        !json_get_int(json_get(object, "versions"), "fallback", &fallback)) {
        return fail_input(err, "the conditions lack a known game, a seed, on_fault or versions");
    }
    terms->seed = text_copy(seed);
    terms->forfeit = strcmp(fault_rule, "forfeit") == 0;
    terms->engine_version = (uint32_t)engine;
    terms->fallback_version = (uint32_t)fallback;
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        int64_t value = 0;
        json_get_int(json_get(object, "limits"), limit_fields[i].key, &value);
        memcpy((char *)&terms->limits + limit_fields[i].offset, &value, sizeof value);
    }
    return rules_read(terms->game, json_get(object, "rules"), &terms->rules, err);
}

static bool rules_match(const conditions *terms, const conditions *other, error *err) {
    for (const rule_option *option = terms->game->rules.options; option->key; option++) {
        if (option_get(option, &terms->rules) != option_get(option, &other->rules)) {
            char *value = rule_value_text(option, &terms->rules);
            char *other_value = rule_value_text(option, &other->rules);
            error_set(err, STATUS_BAD_INPUT, "rules.%s.%s is %s, not %s", terms->game->name,
                      option->key, value, other_value);
            free(value);
            free(other_value);
            return false;
        }
    }
    return true;
}

bool conditions_match(const conditions *terms, const conditions *other, error *err) {
    if (terms->game != other->game) {
        return fail_input(err, "the game is %s, not %s", terms->game->name, other->game->name);
    }
    if (strcmp(terms->seed, other->seed) != 0) {
        return fail_input(err, "the seed is different"); /* either may be a secret */
    }
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        if (limit_of(terms, i) != limit_of(other, i)) {
            return fail_input(err, "limits.%s is %lld, not %lld", limit_fields[i].key,
                              (long long)limit_of(terms, i), (long long)limit_of(other, i));
        }
    }
    if (terms->forfeit != other->forfeit) {
        return fail_input(err, "on_fault is %s, not %s", on_fault(terms), on_fault(other));
    }
    if (terms->engine_version != other->engine_version) {
        return fail_input(err, "the engine's version is %u, not %u", terms->engine_version,
                          other->engine_version);
    }
    if (terms->fallback_version != other->fallback_version) {
        return fail_input(err, "the fallback bot's version is %u, not %u", terms->fallback_version,
                          other->fallback_version);
    }
    return rules_match(terms, other, err);
}

void conditions_summarise(const conditions *terms, buffer *out) {
    buffer_printf(out, "%s %u %u %s", terms->game->name, terms->engine_version,
                  terms->fallback_version, on_fault(terms));
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        if (limit_of(terms, i)) {
            buffer_printf(out, " %s=%lld", limit_fields[i].key, (long long)limit_of(terms, i));
        }
    }
    for (const rule_option *option = terms->game->rules.options; option->key; option++) {
        if (option_get(option, &terms->rules) != option->standard) {
            buffer_printf(out, " %s=%d", option->key, option_get(option, &terms->rules));
        }
    }
    buffer_printf(out, "\n%s", terms->seed);
}
