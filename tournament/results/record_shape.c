#include "tournament/results/games_file.h"

#include "tournament/json/fields.h"

static bool has_index(const cJSON *object, const char *key, int64_t end) {
    int64_t value = 0;
    return json_get_int(object, key, &value) && value >= 0 && value < end;
}

static bool is_list_of(const cJSON *list, const game_ops *game,
                       bool (*fits)(const game_ops *game, const cJSON *item)) {
    JSON_EACH(item, list) {
        if (!fits(game, item)) {
            return false;
        }
    }
    return cJSON_IsArray(list);
}

static bool is_text(const game_ops *game, const cJSON *item) {
    (void)game;
    return cJSON_IsString(item);
}

static bool is_text_by_seat(const game_ops *game, const cJSON *list) {
    return is_list_of(list, game, is_text) && cJSON_GetArraySize(list) == (int)game->seats;
}

static bool is_fault(const game_ops *game, const cJSON *entry) {
    return has_index(entry, "seat", game->seats) && record_fault_kind(entry) < FAULT_KINDS &&
           json_get_text(entry, "reason");
}

static bool is_move(const game_ops *game, const cJSON *entry) {
    return has_index(entry, "seat", game->seats) && json_get_text(entry, "phase") &&
           json_get_text(entry, "move");
}

static bool check_field(bool sound, const char *key, Error *err) {
    return json_check_field(sound, key, err) || fail_at(err, "the record is damaged");
}

static bool check_score(const cJSON *record, Error *err) {
    int64_t score = 0;
    return check_field(json_get_int(record, "score", &score), "score", err);
}

static bool are_tricks_in_order(const cJSON *round) {
    const int moves = cJSON_GetArraySize(json_get(round, "moves"));
    int64_t earliest = 0;
    JSON_EACH(trick, json_get(round, "tricks")) {
        const int64_t start = json_int_or(trick, "start", -1);
        if (start < earliest || start >= moves) {
            return false;
        }
        earliest = start + 1;
    }
    return true;
}

static bool check_round(const game_ops *game, const cJSON *round, Error *err) {
    return check_field(is_text_by_seat(game, json_get(round, "hands")), "hands", err) &&
           check_field(json_get_text(round, "kitty"), "kitty", err) &&
           check_field(is_list_of(json_get(round, "moves"), game, is_move), "moves", err) &&
           check_field(are_tricks_in_order(round), "tricks", err) && check_score(round, err);
}

bool record_check_outline(const game_ops *game, const cJSON *record, Error *err) {
    const cJSON *faults = json_get(record, "faults");
    return check_field(has_index(record, "deal", INT64_MAX), "deal", err) &&
           check_field(has_index(record, "leg", 2), "leg", err) &&
           check_field(is_text_by_seat(game, json_get(record, "seats")), "seats", err) &&
           check_field(!faults || is_list_of(faults, game, is_fault), "faults", err);
}

bool record_check(const game_ops *game, const cJSON *record, Error *err) {
    const cJSON *rounds = json_get(record, "rounds");
    if (!record_check_outline(game, record, err)) {
        return false;
    }
    if (!rounds) {
        return check_round(game, record, err);
    }
    JSON_EACH(round, rounds) {
        if (!check_round(game, round, err)) {
            return false;
        }
    }
    return check_field(cJSON_IsArray(rounds) && rounds->child, "rounds", err) &&
           check_score(record, err);
}
