/* The plugins that can be entered by name, which is the stem of the file. */
#ifndef TOURNAMENT_CONFIG_PLUGINS_H
#define TOURNAMENT_CONFIG_PLUGINS_H

#include "tournament/util/file.h"

typedef struct plugin_catalog {
    name_list names, paths; /* side by side; the bundled ones come first */
} plugin_catalog;

/* The bundled plugins and those in `folder`, which may be NULL. One in the folder takes the place
 * of a bundled one of its name, with a warning. */
bool plugins_discover(plugin_catalog *catalog, const char *folder, error *err);
/* Adds the plugins in one folder. */
bool plugins_add(plugin_catalog *catalog, const char *folder, error *err);
void plugins_free(plugin_catalog *catalog);

bool is_plugin_file_name(const char *name);
/* A new string: the last part of the path, less its extension. */
char *path_stem(const char *path);

#endif
