
#include "tournament/game/rules_json.h"
#include "tournament/json/parse.h"
#include "tournament/results/standings.h"

#include "tournament/json/compare.h"
#include "tournament/json/format.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 30 };

/* ---- Fields */

static bool read_figure(const cJSON *object, const char *key, double *value, Error *err) {
    const cJSON *item = json_get(object, key);
    *value = cJSON_GetNumberValue(item);
    return isfinite(*value) || cJSON_IsNull(item) ||
           fail_input(err, "\"%s\" is missing, or not a number", key);
}

static bool read_list(const cJSON *object, const char *key, size_t *count, Error *err) {
    const cJSON *list = json_get(object, key);
    *count = (size_t)cJSON_GetArraySize(list);
    return cJSON_IsArray(list) || fail_input(err, "\"%s\" is missing, or not a list", key);
}

/* ---- Bots */

static bool read_faults(const cJSON *faults, RankedBot *bot, Error *err) {
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++) {
        if (!json_read_count(faults, fault_name(kind), &bot->faults[kind], err)) {
            return fail_at(err, "faults");
        }
        bot->all_faults += bot->faults[kind];
    }
    return true;
}

static bool read_roles(const game_ops *game, const cJSON *roles, RankedBot *bot, Error *err) {
    for (size_t i = 0; i < COUNT_OF(bot->roles); i++) {
        const cJSON *role = json_get(roles, game->roles[i]);
        bot->roles[i] = (RankedRole){json_get_number(role, "games"), json_get_number(role, "wins"),
                                     json_get_number(role, "mean_score")};
    }
    JSON_EACH(role, roles) {
        int64_t count = 0;
        double score = 0;
        if (!json_read_count(role, "games", &count, err) ||
            !json_read_count(role, "wins", &count, err) ||
            !read_figure(role, "mean_score", &score, err)) {
            return fail_at(err, "roles");
        }
    }
    return true;
}

static bool read_bot(const game_ops *game, const cJSON *json, size_t index, RankedBot *bot,
                     Error *err) {
    bot->name = json_get_text(json, "name");
    bot->los_next = json_get_number(json, "los_next");
    bot->win_rate_ci95 = json_get_number(json, "win_rate_ci95");
    bot->wins_variance = json_get_number(json, "wins_variance");
    if (!bot->name) {
        return fail_input(err, "\"name\" is missing, or not text");
    }
    if (json_int_or(json, "rank", 0) != (int64_t)index + 1) {
        return fail_input(err, "\"rank\" should be %zu", index + 1);
    }
    return read_figure(json, "elo", &bot->elo, err) && read_figure(json, "ci95", &bot->ci95, err) &&
           json_read_count(json, "games", &bot->games, err) &&
           json_read_count(json, "wins", &bot->wins, err) &&
           read_figure(json, "win_rate", &bot->win_rate, err) &&
           read_figure(json, "mean_score", &bot->mean_score, err) &&
           read_figure(json, "score_ci95", &bot->score_ci95, err) &&
           read_faults(json_get(json, "faults"), bot, err) &&
           read_roles(game, json_get(json, "roles"), bot, err);
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(const RankedBot *const *)left)->name,
                  (*(const RankedBot *const *)right)->name);
}

static bool read_bots(Standings *standings, Error *err) {
    if (!read_list(standings->json, "bots", &standings->bot_count, err)) {
        return false;
    }
    if (standings->bot_count < 2 || standings->bot_count > MAX_ENTRANTS) {
        return fail_input(err, "there must be 2 to %d bots", MAX_ENTRANTS);
    }
    standings->bots = allocate(standings->bot_count, sizeof *standings->bots);
    standings->by_name = allocate(standings->bot_count, sizeof *standings->by_name);
    const cJSON *item = json_get(standings->json, "bots")->child;
    standings->has_roles = json_get(item, "roles") != NULL;
    for (size_t i = 0; i < standings->bot_count; i++, item = item->next) {
        standings->by_name[i] = &standings->bots[i];
        if (!read_bot(standings->game, item, i, &standings->bots[i], err)) {
            return fail_at(err, "bots[%zu]", i);
        }
    }
    qsort(standings->by_name, standings->bot_count, sizeof *standings->by_name, compare_names);
    for (size_t i = 1; i < standings->bot_count; i++) {
        if (compare_names(&standings->by_name[i - 1], &standings->by_name[i]) == 0) {
            return fail_input(err, "two bots are named \"%s\"", standings->by_name[i]->name);
        }
    }
    standings->anchor =
        standings_find(standings, json_get_text(json_get(standings->json, "anchor"), "bot"));
    standings->relative_to =
        standings_find(standings, json_get_text(standings->json, "relative_to"));
    return true;
}

size_t standings_find(const Standings *standings, const char *name) {
    const RankedBot *wanted = &(RankedBot){.name = name};
    const RankedBot *const *found = name
                                        ? bsearch(&wanted, standings->by_name, standings->bot_count,
                                                  sizeof wanted, compare_names)
                                        : NULL;
    return found ? (size_t)(*found - standings->bots) : NO_BOT;
}

/* ---- Pairings */

static bool read_boards(const cJSON *boards, const char *key, int64_t *count, Error *err) {
    return json_read_count(boards, key, count, err) &&
           (*count <= UINT32_MAX || fail_input(err, "\"%s\" is more than a run can have", key));
}

static bool read_pairing(const Standings *standings, const cJSON *json, RankedPairing *pairing,
                         Error *err) {
    const cJSON *boards = json_get(json, "boards");
    pairing->win_rate_ci95 = json_get_number(json, "win_rate_ci95");
    pairing->elo_diff_bound = json_get_number(json, "elo_diff_bound");
    pairing->a = standings_find(standings, json_get_text(json, "a"));
    pairing->b = standings_find(standings, json_get_text(json, "b"));
    if (pairing->a == NO_BOT || pairing->b == NO_BOT || pairing->a == pairing->b) {
        return fail_input(err, "\"a\" and \"b\" must name two of the bots");
    }
    return read_boards(boards, "lost", &pairing->lost, err) &&
           read_boards(boards, "tied", &pairing->tied, err) &&
           read_boards(boards, "won", &pairing->won, err) &&
           read_figure(json, "win_rate", &pairing->win_rate, err) &&
           read_figure(json, "mean_score", &pairing->mean_score, err) &&
           read_figure(json, "elo_diff", &pairing->elo_diff, err) &&
           read_figure(json, "ci95", &pairing->ci95, err) &&
           read_figure(json, "los", &pairing->los, err);
}

static bool read_pairings(Standings *standings, Error *err) {
    const size_t count = standings->bot_count;
    if (!read_list(standings->json, "pairings", &standings->pairing_count, err)) {
        return false;
    }
    standings->pairings = allocate(standings->pairing_count, sizeof *standings->pairings);
    standings->meetings = allocate(count * count, sizeof *standings->meetings);
    const cJSON *item = json_get(standings->json, "pairings")->child;
    for (size_t i = 0; i < standings->pairing_count; i++, item = item->next) {
        RankedPairing *pairing = &standings->pairings[i];
        if (!read_pairing(standings, item, pairing, err)) {
            return fail_at(err, "pairings[%zu]", i);
        }
        standings->meetings[pairing->a * count + pairing->b] = pairing;
        standings->meetings[pairing->b * count + pairing->a] = pairing;
    }
    return true;
}

const RankedPairing *standings_meeting(const Standings *standings, size_t i, size_t j) {
    return standings->meetings[i * standings->bot_count + j];
}

const RankedPairing *standings_meeting_of(const Standings *standings, const char *one,
                                          const char *other) {
    const size_t i = standings_find(standings, one), j = standings_find(standings, other);
    return i == NO_BOT || j == NO_BOT ? NULL : standings_meeting(standings, i, j);
}

/* ---- The file */

static void read_heading(Standings *standings) {
    const cJSON *json = standings->json;
    standings->seed = json_get_text(json, "seed");
    standings->seed_hash = json_get_text(json, "seed_hash");
    if (!json_get_int(json, "revision", &standings->revision) || standings->revision < 2) {
        standings->revision = json_get(json, "revision") ? 0 : 1;
    }
    standings->shard = json_int_or(json_get(json, "shard"), "index", 0);
    standings->shards = json_int_or(json_get(json, "shard"), "count", 1);
    standings->anchor_elo = json_get_number(json_get(json, "anchor"), "elo");
    standings->complete = cJSON_IsTrue(json_get(json, "complete"));
    standings->by_score = json_has_text(json, "rank_by", "score");
    fault_policy_named(json_get_text(json, "on_fault"), &standings->on_fault);
    standings->prior_limited = cJSON_IsTrue(json_get(json, "prior_limited"));
}

/* Whether it has what the page relies on. Its results are for an audit to check. */
static bool stage_is_whole(const cJSON *object, const Stage *stage, size_t field) {
    const char *const lists[] = {"bots", "played", "pairings", "matches"};
    bool whole = json_int_or(object, "field", 0) == (int64_t)field &&
                 json_int_or(object, "rounds_planned", 0) == stage_rounds(stage, field);
    for (size_t i = 0; i < COUNT_OF(lists) - (stage->schedule != SCHEDULE_KNOCKOUT); i++) {
        whole &= cJSON_IsArray(json_get(object, lists[i]));
        JSON_EACH(item, json_get(object, lists[i])) {
            whole &= cJSON_IsObject(item);
        }
    }
    return whole;
}

/* A contest states each bot's range of ranks, which takes more than its table to find. */
static bool read_stages(Standings *standings, Error *err) {
    Stages stages;
    if (!stages_read(&stages, standings->json, standings->bot_count, err)) {
        return false;
    }
    standings->stages = stages.count ? json_get(standings->json, "stages") : NULL;
    size_t field = standings->bot_count;
    for (size_t i = 0; i < stages.count; i++) {
        const Stage *stage = &stages.list[i];
        if (!stage_is_whole(cJSON_GetArrayItem(standings->stages, (int)i), stage, field)) {
            return fail_input(err, "stages[%zu] is not valid", i);
        }
        field = stage_survivors(stage, field);
        standings->chosen_opponents |= stage->advance || stage->schedule == SCHEDULE_SWISS ||
                                       stage->schedule == SCHEDULE_KNOCKOUT;
    }
    const cJSON *item = json_get(standings->json, "bots")->child;
    standings->fitted_scores = json_get(item, "fitted_score") != NULL;
    for (size_t i = 0; stages.count && i < standings->bot_count; i++, item = item->next) {
        RankedBot *bot = &standings->bots[i];
        bot->stage = (size_t)json_int_or(item, "stage", 0);
        bot->best_rank = (size_t)json_int_or(item, "best_rank", 0);
        bot->worst_rank = (size_t)json_int_or(item, "worst_rank", 0);
        bot->tied = cJSON_IsTrue(json_get(item, "tied"));
        bot->fitted_score = json_get_number(item, "fitted_score");
        bot->fitted_score_ci95 = json_get_number(item, "fitted_score_ci95");
        if (bot->stage < 1 || bot->stage > stages.count || bot->best_rank < 1 ||
            bot->best_rank > i + 1 || bot->worst_rank <= i ||
            bot->worst_rank > standings->bot_count) {
            return fail_input(
                err, "bots[%zu]: \"stage\", \"best_rank\" or \"worst_rank\" is not valid", i);
        }
    }
    return true;
}

static bool read_table(Standings *standings, Error *err) {
    const cJSON *json = standings->json;
    if (!format_check_file(json, STANDINGS_FORMAT, FORMAT_TO_READ, err)) {
        return false;
    }
    standings->game = game_named(json_get_text(json, "game"));
    if (!standings->game) {
        return fail_input(err, "\"game\" is missing, or not a game that this Leitai knows");
    }
    return rules_read(standings->game, json_get(json, "rules"), &standings->rules, err) &&
           json_read_count(json, "deals", &standings->deals, err) &&
           json_read_count(json, "games", &standings->games, err) && read_bots(standings, err) &&
           read_pairings(standings, err) && read_stages(standings, err);
}

bool standings_open(Standings *standings, const char *folder, Error *err) {
    *standings = (Standings){.path = path_join(folder, "standings.json")};
    standings->json = json_read_file(standings->path, MAX_FILE_SIZE, err);
    read_heading(standings);
    return standings->json != NULL;
}

bool standings_read(Standings *standings, const char *folder, Error *err) {
    const bool read = standings_open(standings, folder, err) &&
                      (read_table(standings, err) || fail_at(err, "%s", standings->path));
    if (read) {
        standings_compare_bots(standings);
    }
    return read;
}

bool standings_parse(Standings *standings, const char *text, Error *err) {
    *standings = (Standings){.json = cJSON_Parse(text)};
    read_heading(standings);
    return read_table(standings, err);
}

void standings_shrink(Standings *standings) {
    cJSON_DeleteItemFromObjectCaseSensitive(standings->json, "pairings");
    JSON_EACH(stage, standings->stages) {
        cJSON_DeleteItemFromObjectCaseSensitive((cJSON *)stage, "pairings");
    }
}

bool standings_copy(JsonWriter *json, const char *key, const char *folder, Error *err) {
    char *path = path_join(folder, "standings.json");
    Buffer text = {0};
    const bool read = file_read(path, MAX_FILE_SIZE, &text, err);
    if (read) {
        text.size -= text.size > 0; /* its line end */
        json_put_raw(json, key, buffer_text(&text));
    }
    buffer_free(&text);
    free(path);
    return read;
}

void standings_free(Standings *standings) {
    free(standings->path);
    cJSON_Delete(standings->json);
    free(standings->bots);
    free(standings->pairings);
    name_list_free(&standings->left_out);
    free(standings->by_name);
    free(standings->meetings);
    *standings = (Standings){0};
}

/* ---- The manifest that the file implies */

static bool list_bots(Manifest *manifest, const cJSON *bots, Error *err) {
    const int count = cJSON_IsArray(bots) ? cJSON_GetArraySize(bots) : 0;
    if (count < 2 || count > MAX_ENTRANTS) {
        return fail_input(err, "\"bots\" must list from 2 to %d bots", MAX_ENTRANTS);
    }
    manifest->bots = allocate((size_t)count, sizeof *manifest->bots);
    for (const cJSON *bot = bots->child; bot; bot = bot->next) {
        const char *name = json_get_text(bot, "name");
        if (!name) {
            return fail_input(err, "bots[%zu] has no name", manifest->bot_count);
        }
        manifest->bots[manifest->bot_count++].name = text_copy(name);
    }
    qsort(manifest->bots, manifest->bot_count, sizeof *manifest->bots, manifest_compare_bots);
    return true;
}

static bool list_pairings(Manifest *manifest, const cJSON *pairings, Error *err) {
    if (!cJSON_IsArray(pairings) || !(pairings->child || manifest->stages.count)) {
        return fail_input(err, "it has no pairings");
    }
    manifest->pairings = allocate((size_t)cJSON_GetArraySize(pairings), sizeof *manifest->pairings);
    Pairing last = {0};
    for (const cJSON *listed = pairings->child; listed; listed = listed->next) {
        const char *a = json_get_text(listed, "a"), *b = json_get_text(listed, "b");
        Pairing pairing = {0};
        if (!a || !b || !manifest_find_bot(manifest, a, &pairing.a) ||
            !manifest_find_bot(manifest, b, &pairing.b) || pairing.a >= pairing.b ||
            pairing.a < last.a || (pairing.a == last.a && pairing.b <= last.b)) {
            return fail_mismatch(err, "pairings[%zu] is not of two listed bots, in name order",
                                 manifest->pairing_count);
        }
        manifest->pairings[manifest->pairing_count++] = last = pairing;
    }
    return true;
}

static bool read_conditions(Manifest *manifest, cJSON *json, Error *err) {
    if (!manifest->publish_seed) {
        cJSON_ReplaceItemInObjectCaseSensitive(json, "seed", cJSON_CreateString(""));
    }
    const bool read = conditions_read(&manifest->conditions, json, err);
    if (!manifest->publish_seed) {
        cJSON_ReplaceItemInObjectCaseSensitive(json, "seed", cJSON_CreateNull());
    }
    return read;
}

bool standings_manifest(const Standings *standings, Manifest *manifest, Error *err) {
    const cJSON *json = standings->json;
    const char *anchor = json_get_text(json_get(json, "anchor"), "bot");
    const int64_t format = json_int_or(json, "format", 0), deals = json_int_or(json, "deals", -1);
    *manifest = (Manifest){.deals = (uint64_t)deals,
                           .end_deal = (uint64_t)deals,
                           .shard = (uint32_t)standings->shard,
                           .shards = (uint32_t)standings->shards,
                           .publish_seed = standings->seed != NULL,
                           .rank_by_score = standings->by_score,
                           .anchor = anchor ? text_copy(anchor) : NULL,
                           .anchor_elo = standings->anchor_elo};
    const bool whole = format > 0 && deals >= 0 && json_get(json, "seed") && standings->seed_hash;
    return (format_check(format, STANDINGS_FORMAT, FORMAT_TO_BUILD_ON, err) &&
            (whole ||
             fail_input(err, "it lacks \"format\", \"deals\", \"seed\" or \"seed_hash\"")) &&
            read_conditions(manifest, standings->json, err) &&
            list_bots(manifest, json_get(json, "bots"), err) &&
            stages_read(&manifest->stages, json, manifest->bot_count, err) &&
            list_pairings(manifest, json_get(json, "pairings"), err)) ||
           fail_at(err, "%s", standings->path);
}
