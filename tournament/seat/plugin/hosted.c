/* A plugin in a process of its own, as the worker sees it. */
#include "tournament/seat/child.h"
#include "tournament/seat/plugin/players.h"
#include "tournament/seat/plugin/wire.h"

#include <stdlib.h>

typedef struct hosted_player {
    player base;
    child *host;
    buffer message;
    wire_progress progress[MAX_TABLES];
} hosted_player;

/* Sends the message, and returns the reply. */
static const void *exchange(hosted_player *self, size_t *size, fault *why) {
    if (!child_send(self->host, self->message.data, self->message.size, why)) {
        return NULL;
    }
    const void *header = child_read(self->host, WIRE_HEADER, why);
    return header && wire_get_size(header, size, why) ? child_read(self->host, *size, why) : NULL;
}

static bool decide_batch(hosted_player *self, decision *const *decisions, size_t count,
                         fault *why) {
    wire_put_requests(&self->message, self->progress, decisions, count);
    child_begin_move(self->host, decisions, count);
    size_t size = 0;
    const void *reply = exchange(self, &size, why);
    return reply && wire_get_moves(reply, size, decisions, count, why) &&
           child_end_move(self->host, why);
}

static bool hosted_decide(player *base, decision *const *decisions, size_t count, fault *why) {
    hosted_player *self = (hosted_player *)base;
    for (size_t done = 0; done < count;) {
        const size_t room = child_batch_size(self->host);
        const size_t batch = count - done < room ? count - done : room;
        if (!decide_batch(self, decisions + done, batch, why)) {
            return false;
        }
        done += batch;
    }
    return true;
}

static void hosted_close(player *base) {
    hosted_player *self = (hosted_player *)base;
    child_end(self->host);
    buffer_free(&self->message);
    bot_info_free(&base->info);
    free(self);
}

static bool greet(hosted_player *self, const player_setup *setup, fault *why) {
    plugin_setup loading = plugin_setup_for(setup);
    wire_put_setup(&self->message, &loading);
    plugin_setup_free(&loading);
    size_t size = 0;
    const void *reply = exchange(self, &size, why);
    return reply && wire_get_info(reply, size, &self->base.info, why);
}

player *hosted_player_open(const player_setup *setup, fault *why) {
    hosted_player *self = allocate(1, sizeof *self);
    self->base = (player){.decide = hosted_decide, .close = hosted_close};
    self->host = child_start(setup, why);
    if (!self->host || !greet(self, setup, why)) {
        hosted_close(&self->base);
        return NULL;
    }
    return &self->base;
}
