#include "tournament/config/entrant.h"

#include "tournament/config/bot_keys.h"
#include "tournament/config/bot_text.h"
#include "tournament/config/settings.h"
#include "tournament/util/suggest.h"
#include "tournament/util/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MEMBERS = GAME_COUNT * MAX_POSITIONS };

static const char *const entrant_keys[] = {"name", "team", BOT_KEYS, NULL};
static const char *const member_keys[] = {BOT_KEYS, NULL};

static bool check_bot_is_text(const document *doc, const cJSON *bot) {
    return cJSON_IsString(bot) ||
           fail_expected(doc->err, "a bot, such as \"builtin\" or \"./mine.so\"", bot) ||
           blame(doc, bot);
}

/* NAME from NAME=BOT, else the default; NULL if BOT is malformed. */
static char *name_in(const document *doc, const char *text) {
    const char *bot = bot_text_skip_name(text);
    if (bot > text) {
        return text_format("%.*s", (int)(bot - text - 1), text);
    }
    bot_kind kind = BOT_PLUGIN;
    name_list words = {0};
    char *name = NULL;
    size_t index = 0;
    if (bot_text_parse(bot, &kind, &words, doc->err)) {
        const bool known =
            kind == BOT_PLUGIN && find_name(&doc->plugins.names, words.names[0], &index);
        name = known ? text_copy(doc->plugins.names.names[index])
                     : bot_text_default_name(kind, &words);
    }
    name_list_free(&words);
    return name;
}

bool entrant_settle_name(const document *doc, cJSON *object) {
    if (!check_keys(doc, object, entrant_keys)) {
        return false;
    }
    const cJSON *named = given(object, "name"), *bot = given(object, "bot");
    const char *text = NULL;
    if (named && !value_text(named, &text, doc->err)) {
        return blame(doc, named);
    }
    if (!named && !bot) {
        return refuse(doc, object, "an entrant needs a \"bot\", or a \"name\" and a \"team\"");
    }
    if (!named && !check_bot_is_text(doc, bot)) {
        return false;
    }
    char *name = named ? text_copy(text) : name_in(doc, bot->valuestring);
    if (!name) {
        return blame(doc, object);
    }
    put_member(object, "name", cJSON_CreateString(name));
    free(name);
    return true;
}

static bool check_name(const document *doc, const cJSON *object, const char *name) {
    if (!*name) {
        return refuse(doc, object, "the name is empty");
    }
    if (!text_is_utf8(name)) {
        return refuse(doc, object, "the name is not UTF-8");
    }
    return strlen(name) <= MAX_NAME_SIZE ||
           refuse(doc, object, "the name is longer than the limit of %d bytes", MAX_NAME_SIZE);
}

/* `member` is the entrant's own object, or a team's item, whose keys are laid over the team's. */
static const bot_spec *add_bot(const document *doc, const config *conf, const cJSON *object,
                               const cJSON *member, entrant *out) {
    bot_spec *spec = &out->bots[out->bot_count++];
    *spec = (bot_spec){.name = text_copy(out->name),
                       .options = cJSON_CreateObject(),
                       .limits = conf->limits,
                       .isolation = conf->isolation};
    const bool has_keys = cJSON_IsObject(member);
    const cJSON *bot = has_keys ? given(member, "bot") : member;
    const bool ok = read_bot_keys(doc, object, spec) &&
                    (member == object || !has_keys ||
                     (check_keys(doc, member, member_keys) && read_bot_keys(doc, member, spec))) &&
                    (bot || refuse(doc, member, "the key \"bot\" is missing")) &&
                    check_bot_is_text(doc, bot) && read_bot(doc, bot, spec);
    return ok ? spec : NULL;
}

static int position_count(const game_ops *game) {
    int count = 0;
    while (game->positions[count]) {
        count++;
    }
    return count;
}

/* A list serves each game that has as many positions. */
static const cJSON *member_at(const cJSON *team, const game_ops *game, int position) {
    if (!cJSON_IsArray(team)) {
        return given(team, game->positions[position]);
    }
    const bool fits = cJSON_GetArraySize(team) == position_count(game);
    return fits ? cJSON_GetArrayItem(team, position) : NULL;
}

static bool read_lineup(const document *doc, const config *conf, const cJSON *object, size_t game,
                        entrant *out) {
    const cJSON *team = given(object, "team");
    const char *missing = NULL;
    const size_t before = out->bot_count;
    for (int i = 0; all_games[game]->positions[i]; i++) {
        const cJSON *member = member_at(team, all_games[game], i);
        if (!member) {
            missing = all_games[game]->positions[i];
            continue;
        }
        out->member[game][i] = add_bot(doc, conf, object, member, out);
        if (!out->member[game][i]) {
            return false;
        }
    }
    return !missing || out->bot_count == before ||
           refuse(doc, team, "no bot for the %s position \"%s\"", all_games[game]->name, missing);
}

static bool read_team(const document *doc, const config *conf, const cJSON *object, entrant *out) {
    const cJSON *team = given(object, "team");
    const char *positions[MOST_MEMBERS + 1] = {0}, **next = positions;
    buffer wanted = {0};
    for (size_t game = 0; game < GAME_COUNT; game++) {
        buffer_printf(&wanted, "%s%s:", game ? "; " : "", all_games[game]->name);
        for (const char *const *each = all_games[game]->positions; *each; each++) {
            buffer_printf(&wanted, " %s", *each);
            *next++ = *each;
        }
    }
    bool ok = cJSON_IsArray(team) || check_keys(doc, team, positions);
    for (size_t game = 0; ok && game < GAME_COUNT; game++) {
        ok = read_lineup(doc, conf, object, game, out);
    }
    ok = ok &&
         (out->bot_count || refuse(doc, team, "expected a bot for each position of a game (%s)",
                                   buffer_text(&wanted)));
    buffer_free(&wanted);
    return ok;
}

bool entrant_read(const document *doc, const config *conf, const cJSON *object, entrant *out) {
    const bool team = given(object, "team") != NULL;
    out->name = text_copy(json_get_text(object, "name"));
    out->bots = allocate(team ? MOST_MEMBERS : 1, sizeof *out->bots);
    if (!check_keys(doc, object, entrant_keys) || !check_name(doc, object, out->name)) {
        return false;
    }
    if (team) {
        return given(object, "bot") ? refuse(doc, object, "give \"bot\" or \"team\", not both")
                                    : read_team(doc, conf, object, out);
    }
    const bot_spec *spec = add_bot(doc, conf, object, object, out);
    for (size_t game = 0; game < GAME_COUNT; game++) {
        for (int i = 0; all_games[game]->positions[i]; i++) {
            out->member[game][i] = spec;
        }
    }
    return spec != NULL;
}

void entrant_free(entrant *one) {
    for (size_t i = 0; i < one->bot_count; i++) {
        bot_spec_free(&one->bots[i]);
    }
    free(one->bots);
    free(one->name);
    free(one->broken);
    *one = (entrant){0};
}

static void write_team(json_writer *json, const entrant *one) {
    json_open_object(json, "team");
    for (size_t game = 0; game < GAME_COUNT; game++) {
        for (int i = 0; all_games[game]->positions[i] && one->member[game][i]; i++) {
            json_open_object(json, all_games[game]->positions[i]);
            write_bot_keys(json, one->member[game][i]);
            json_close(json);
        }
    }
    json_close(json);
}

char *config_entrants_json(const config *conf) {
    buffer out = {0};
    json_writer json = json_writer_on(&out, 2);
    json_open_object(&json, NULL);
    json_open_list(&json, "bots");
    for (const entrant *one = conf->entrants; one < conf->entrants + conf->entrant_count; one++) {
        if (one->bot_count == 0) {
            continue;
        }
        json_open_object(&json, NULL);
        json_put_text(&json, "name", one->name);
        if (one->bot_count == 1) {
            write_bot_keys(&json, one->bots);
        } else {
            write_team(&json, one);
        }
        json_close(&json);
    }
    json_close(&json);
    json_close(&json);
    return buffer_text(&out);
}
