/* What passes between a worker and a plugin's host. Both ends are one program, so this is no file
 * format. Each message is its size, as a uint32_t, and then that many bytes. */
#ifndef TOURNAMENT_SEAT_PLUGIN_WIRE_H
#define TOURNAMENT_SEAT_PLUGIN_WIRE_H

#include "tournament/seat/plugin/plugin.h"

enum { WIRE_HEADER = sizeof(uint32_t), WIRE_REPLY_LIMIT = 8192 };

/* How much of a table's history the host has already. */
typedef struct wire_progress {
    uint16_t known, round;
    uint8_t redeals;
} wire_progress;

/* The host's copy of one table's history. */
typedef struct wire_history {
    leitai_move moves[MAX_HISTORY];
} wire_history;

/* Each of these replaces the contents of `out` with one message. `progress` is by table. */
void wire_put_setup(buffer *out, const plugin_setup *setup);
void wire_put_requests(buffer *out, wire_progress *progress, decision *const *decisions,
                       size_t count);
void wire_put_info(buffer *out, const bot_info *info);
void wire_put_moves(buffer *out, decision *const *decisions, size_t count);
void wire_put_failure(buffer *out, const fault *why);

/* The readers take a message without its header. These two are the host's. The second has room
 * for setup->tables of each thing, and returns the size of the batch, or 0 for a bad message. */
bool wire_get_setup(const void *bytes, size_t size, plugin_setup *setup);
size_t wire_get_requests(const void *bytes, size_t size, const plugin_setup *setup,
                         wire_history *histories, decision *batch);

/* The plugin can write anything in its host's name, so these trust no byte. They fail with the
 * host's own failure, or with a `protocol` fault. */
bool wire_get_size(const void *header, size_t *size, fault *why);
bool wire_get_info(const void *bytes, size_t size, bot_info *info, fault *why);
bool wire_get_moves(const void *bytes, size_t size, decision *const *decisions, size_t count,
                    fault *why);

#endif
