#include "tournament/config/roster.h"

#include "tournament/config/entrant.h"
#include "tournament/config/entry.h"
#include "tournament/config/settings.h"
#include "tournament/util/suggest.h"
#include "tournament/util/text.h"

#include <stdlib.h>
#include <string.h>

/* It is so slow that it must be asked for. */
static const char left_out_by_default[] = "search";

static char *default_plugin_folder(const document *doc) {
    const char *const bases[] = {doc->folder, doc->current};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        char *folder = path_join(bases[i], "plugins");
        if (is_folder(folder)) {
            return folder;
        }
        free(folder);
    }
    return NULL;
}

static bool discover_plugins(document *doc) {
    char *folder = default_plugin_folder(doc);
    const bool ok = get_folder(doc, doc->root, "plugins", &folder) &&
                    plugins_discover(&doc->plugins, folder, doc->err);
    free(folder);
    return ok;
}

static bool check_count(const document *doc, size_t count) {
    return count <= MAX_ENTRANTS ||
           fail_input(doc->err, "there are more bots than the limit of %d", MAX_ENTRANTS);
}

/* Makes `bots` a list, if it is absent or a single bot. */
static cJSON *list_of_bots(document *doc) {
    cJSON *bots = given(doc->root, "bots");
    if (cJSON_IsArray(bots)) {
        return bots;
    }
    if (bots && !cJSON_IsString(bots)) {
        (void)(fail_expected(doc->err, "a list in [ ]", bots) || blame(doc, bots));
        return NULL;
    }
    cJSON *list = cJSON_CreateArray();
    if (bots) {
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(doc->root, bots));
    }
    put_member(doc->root, "bots", list);
    return list;
}

static void add_known_plugins(const document *doc, bool all, cJSON *bots) {
    for (size_t i = 0; i < doc->plugins.names.count; i++) {
        const char *name = doc->plugins.names.names[i];
        const bool plain = !strpbrk(name, "=:. ");
        if (all || strcmp(name, left_out_by_default) != 0) {
            cJSON_AddItemToArray(bots,
                                 cJSON_CreateString(plain ? name : doc->plugins.paths.names[i]));
        }
    }
}

/* Makes each item an object with a name. */
static bool name_bots(const document *doc, cJSON *bots) {
    for (cJSON *item = bots->child; item; item = item->next) {
        if (!cJSON_IsObject(item)) {
            cJSON *object = cJSON_CreateObject();
            object->valueint = json_line(item);
            cJSON_AddItemToObject(object, "bot", cJSON_Duplicate(item, true));
            cJSON_ReplaceItemViaPointer(bots, item, object);
            item = object;
        }
        if (!entrant_settle_name(doc, item)) {
            return false;
        }
    }
    return true;
}

/* A broken entry keeps its place in the list, as a name alone. */
static void add_entry(const char *entries, const char *name, cJSON *bots, entrant *place) {
    error why;
    cJSON *object = entry_read(entries, name, &why);
    if (!object) {
        place->name = text_is_utf8(name) ? text_copy(name) : text_printable(name);
        place->broken = text_copy(why.message);
        object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "name", place->name);
    }
    cJSON_AddItemToArray(bots, object);
}

static bool add_entries(const document *doc, cJSON *bots, config *conf) {
    name_list all, names = {0};
    bool ok = folder_list(conf->entries, &all, doc->err);
    for (size_t i = 0; i < all.count && names.count <= MAX_ENTRANTS; i++) {
        if (is_entry(conf->entries, all.names[i])) {
            name_list_add(&names, all.names[i]);
        }
    }
    ok = ok && check_count(doc, conf->entrant_count + names.count) &&
         (names.count || refuse(doc, given(doc->root, "entries"),
                                "%s has no subfolders, and each entry needs one", conf->entries));
    for (size_t i = 0; ok && i < names.count; i++) {
        add_entry(conf->entries, names.names[i], bots, &conf->entrants[conf->entrant_count++]);
    }
    name_list_free(&names);
    name_list_free(&all);
    return ok;
}

static bool read_entrants(const document *doc, const cJSON *bots, config *conf) {
    entrant *one = conf->entrants;
    for (const cJSON *item = bots->child; item; item = item->next, one++) {
        if (!one->broken && !entrant_read(doc, conf, item, one)) {
            return false;
        }
        for (const entrant *other = conf->entrants; other < one; other++) {
            if (strcmp(other->name, one->name) == 0) {
                error_set(doc->err, STATUS_BAD_INPUT,
                          "two entrants are named \"%s\"; give one another name, as NAME=BOT",
                          one->name);
                document_add_line(doc, item);
                return false;
            }
        }
    }
    return true;
}

static bool find_anchor(const document *doc, const cJSON *item, config *conf) {
    const char *name = NULL;
    name_list known = {0};
    for (size_t i = 0; i < conf->entrant_count; i++) {
        name_list_add(&known, conf->entrants[i].name);
    }
    size_t index = 0;
    const bool found =
        value_text(item, &name, doc->err) &&
        (find_name(&known, name, &index) || fail_unknown(doc->err, "entrant", name, &known));
    conf->anchor = found ? text_copy(conf->entrants[index].name) : NULL;
    name_list_free(&known);
    return found || blame(doc, item);
}

static bool read_anchor(const document *doc, config *conf) {
    static const char *const keys[] = {"bot", "elo", NULL};
    const cJSON *anchor = given(doc->root, "anchor");
    conf->anchor_elo = 1500;
    if (!cJSON_IsObject(anchor)) {
        return !anchor || find_anchor(doc, anchor, conf);
    }
    const cJSON *bot = given(anchor, "bot"), *elo = given(anchor, "elo");
    return check_keys(doc, anchor, keys) &&
           (bot ? find_anchor(doc, bot, conf)
                : refuse(doc, anchor, "the key \"bot\" is missing")) &&
           (!elo || value_real(elo, -1e6, 1e6, &conf->anchor_elo, doc->err) || blame(doc, elo));
}

bool roster_read(document *doc, const config_sources *sources, config *conf) {
    const bool listed = given(doc->root, "bots") != NULL;
    cJSON *bots = list_of_bots(doc);
    if (!bots || !discover_plugins(doc) || !get_folder(doc, doc->root, "entries", &conf->entries)) {
        return false;
    }
    conf->entrants_named = listed || conf->entries;
    if (!conf->entrants_named) {
        add_known_plugins(doc, sources->every_plugin, bots);
    }
    const size_t count = (size_t)cJSON_GetArraySize(bots);
    if (!check_count(doc, count)) {
        document_add_line(doc, bots);
        return false;
    }
    conf->entrants = allocate(conf->entries ? MAX_ENTRANTS : count, sizeof *conf->entrants);
    conf->entrant_count = count;
    return name_bots(doc, bots) && (!conf->entries || add_entries(doc, bots, conf)) &&
           settings_apply_to_bots(doc, bots, &sources->settings) &&
           read_entrants(doc, bots, conf) && read_anchor(doc, conf);
}
