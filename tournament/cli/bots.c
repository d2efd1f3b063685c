#include "tournament/cli/commands.h"
#include "tournament/seat/prepare.h"
#include "tournament/util/table.h"

/* A plugin that refuses one game's standard rules may still play the other. */
static bool ask_plugin(const config *conf, bot_spec *spec, bot_info *info, error *err) {
    if (!bot_prepare(spec, err)) {
        return false;
    }
    for (size_t i = 0; i < GAME_COUNT; i++) {
        const player_setup setup = {
            .spec = spec, .game = all_games[i], .rules = &conf->rules[i], .tables = 1};
        if (bot_probe(&setup, info, err)) {
            return true;
        }
    }
    return false;
}

static void add_games(table *grid, uint32_t games) {
    buffer text = {0};
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (games & all_games[i]->id) {
            buffer_printf(&text, "%s%s", text.size ? ", " : "", all_games[i]->name);
        }
    }
    table_add(grid, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void add_plugin(table *grid, const config *conf, const entrant *plugin) {
    error why;
    bot_info info = {0};
    table_add(grid, "%s", plugin->name);
    if (ask_plugin(conf, plugin->bots, &info, &why)) {
        add_games(grid, info.games);
        table_add(grid, "%s", info.author);
        table_add(grid, "%s", info.email);
        table_add(grid, "%s", info.description);
    } else {
        table_add(grid, "broken");
        table_tint(grid, TINT_BAD);
        table_add(grid, "-");
        table_add(grid, "-");
        table_add(grid, "%s", why.message);
    }
    bot_info_free(&info);
}

static void print_plugins(const config *conf) {
    static const char *const headings[] = {"Name", "Games", "Author", "Email", "Description"};
    table grid = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        table_add_column(&grid, headings[i], ALIGN_LEFT);
    }
    for (size_t i = 0; i < conf->entrant_count; i++) {
        add_plugin(&grid, conf, &conf->entrants[i]);
    }
    table_print(&grid, stdout);
    table_free(&grid);
}

static int bots_main(const arguments *args) {
    error err;
    config conf;
    config_sources sources = args_config_sources(args);
    sources.every_plugin = true;
    const bool ok = config_load(&conf, &sources, &err);
    if (ok) {
        print_plugins(&conf);
    }
    config_free(&conf);
    config_sources_free(&sources);
    return ok ? STATUS_OK : error_report(&err);
}

const command command_bots = {
    .name = "bots",
    .summary = "list the plugins",
    .description = "Lists the plugins that can be entered by name: the bundled ones, and those in "
                   "./plugins. One that cannot be loaded is listed with the reason.",
    .example = "leitai bots",
    .flags = (const flag *const[]){&flag_plugins, &flag_isolation, NULL},
    .main = bots_main,
};
