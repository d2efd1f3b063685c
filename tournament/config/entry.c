#include "tournament/config/entry.h"

#include "tournament/config/entrant.h"
#include "tournament/config/settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_entry(const char *entries, const char *name) {
    char *path = path_join(entries, name);
    const bool wanted = name[0] != '.' && strcmp(name, "__MACOSX") != 0 &&
                        strcmp(name, "__pycache__") != 0 && is_folder(path);
    free(path);
    return wanted;
}

/* A link could lead to the seed or to a rival, and a pipe would never end. */
static bool check_own_file(const char *path, const char *home, error *err) {
    char *real = realpath(path, NULL);
    const bool own = real && path_within(real, home), plain = is_file(path);
    free(real);
    if (!plain) {
        return fail_input(err, "%s is missing, or not a plain file", path);
    }
    return own || fail_input(err, "%s lies outside the entry's folder", path);
}

static bool open_bot_json(document *doc, const char *path, const char *home, error *err) {
    static const char *const keys[] = {"bot", "options", NULL};
    return check_own_file(path, home, err) && document_open(doc, path, MAX_ENTRY_SIZE, err) &&
           check_keys(doc, doc->root, keys);
}

static bool open_lone_plugin(document *doc, const char *home, error *err) {
    plugin_catalog own = {0};
    const bool ok =
        plugins_add(&own, home, err) &&
        (own.paths.count == 1 || fail_input(err,
                                            "%s holds %zu plugins and no bot.json; it needs "
                                            "one .so file, or a bot.json that names the bot",
                                            home, own.paths.count)) &&
        document_open(doc, NULL, 0, err);
    if (ok) {
        cJSON_AddStringToObject(doc->root, "bot", own.paths.names[0]);
    }
    plugins_free(&own);
    return ok;
}

/* Of the plugins outside its folder an entry may name the bundled ones, which are public. */
static bool try_entry(document *doc, const char *name, const char *home) {
    put_member(doc->root, "name", cJSON_CreateString(name));
    put_member(doc->root, "home", cJSON_CreateString(home));
    put_member(doc->root, "read", cJSON_CreateString(home));
    entrant trial = {0};
    bool ok = plugins_discover(&doc->plugins, NULL, doc->err) &&
              entrant_read(doc, &(config){0}, doc->root, &trial);
    if (ok && trial.bots->kind == BOT_PLUGIN) {
        const char *path = trial.bots->words.names[0];
        bool bundled = false;
        for (size_t i = 0; i < doc->plugins.paths.count; i++) {
            bundled = bundled || strcmp(doc->plugins.paths.names[i], path) == 0;
        }
        ok = bundled || check_own_file(path, home, doc->err);
        put_member(doc->root, "bot", cJSON_CreateString(path));
    }
    entrant_free(&trial);
    return ok;
}

cJSON *entry_read(const char *entries, const char *name, error *err) {
    char *folder = path_join(entries, name), *path = path_join(folder, "bot.json");
    document doc = {0};
    struct stat status;
    bool ok = (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
              fail_input(err, "%s is a link, which could lead anywhere; copy the folder", folder);
    ok = ok && (lstat(path, &status) == 0 ? open_bot_json(&doc, path, folder, err)
                                          : open_lone_plugin(&doc, folder, err));
    cJSON *object = NULL;
    if (ok && try_entry(&doc, name, folder)) {
        object = doc.root;
        doc.root = NULL;
        json_forget_lines(object);
    }
    document_close(&doc);
    free(path);
    free(folder);
    return object;
}
