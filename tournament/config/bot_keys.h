/* The keys that describe one bot, and say how it is run. */
#ifndef TOURNAMENT_CONFIG_BOT_KEYS_H
#define TOURNAMENT_CONFIG_BOT_KEYS_H

#include "tournament/config/document.h"
#include "tournament/seat/bot_spec.h"
#include "tournament/util/json_writer.h"

#define BOT_KEYS                                                                                   \
    "bot", "options", "read", "limits", "isolation", "env", "cwd", "home", "botzone_version"

/* These lay the object's `limits` or `isolation`, if it has any, over what is there. */
bool read_limits(const document *doc, const cJSON *object, bot_limits *limits);
bool read_isolation(const document *doc, const cJSON *object, isolation *mode);
/* The same for all those keys but `bot`. */
bool read_bot_keys(const document *doc, const cJSON *object, bot_spec *spec);
/* Resolves the BOT that the item holds. The other keys must have been read. */
bool read_bot(const document *doc, const cJSON *item, bot_spec *spec);

/* All the keys, with nothing left relative. */
void write_bot_keys(json_writer *json, const bot_spec *spec);

#endif
