/* A plugin loaded into this process, be that a host or a trusted worker. */
#ifndef TOURNAMENT_SEAT_PLUGIN_PLUGIN_H
#define TOURNAMENT_SEAT_PLUGIN_PLUGIN_H

#include "tournament/seat/player.h"

/* The longest text that is taken from a plugin, in bytes. */
enum { PLUGIN_TEXT_LIMIT = 1000 };

typedef struct plugin_setup {
    const game_ops *game;
    leitai_rules rules;
    uint32_t tables;
    bool sandboxed;
    char *path;
    name_list options; /* each key, then its value */
} plugin_setup;

typedef struct plugin {
    plugin_setup setup;
    void *library;
    leitai_bot bot; /* fields that the plugin's own struct is too short for are 0 */
    const leitai_host *host;
    void *instance[MAX_TABLES];
    bool created[MAX_TABLES];
} plugin;

plugin_setup plugin_setup_for(const player_setup *setup);
void plugin_setup_free(plugin_setup *setup);

/* Loads `file`, the plugin or a copy of it, into a plugin that is zero but for its `setup`. If it
 * plays the game, its first instance is made. Free it even on failure. */
bool plugin_load(plugin *loaded, const char *file, fault *why);
bot_info plugin_info(const plugin *loaded);
bool plugin_decide(plugin *loaded, decision *const *decisions, size_t count, fault *why);
void plugin_free(plugin *loaded);

#endif
