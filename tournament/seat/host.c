#include "tournament/seat/host.h"

#include "tournament/seat/plugin/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct channel {
    int in, out;
    buffer received, reply;
} channel;

/* Takes the wire off stdin and stdout, so that the plugin may use those as it likes. */
static bool channel_open(channel *wire) {
    *wire = (channel){.in = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0),
                      .out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
    close(STDIN_FILENO);
    return wire->in >= 0 && wire->out >= 0 && open("/dev/null", O_RDONLY) == STDIN_FILENO &&
           dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 && setvbuf(stdout, NULL, _IOLBF, 0) == 0;
}

/* NULL at the end of input. Nothing follows a message until it has been answered. */
static const void *receive(channel *wire, size_t *size) {
    enum { STEP = 1 << 16 };
    buffer *received = &wire->received;
    uint32_t stated = 0;
    received->size = 0;
    while (received->size < WIRE_HEADER + (size_t)stated) {
        const ssize_t got = read(wire->in, buffer_reserve(received, STEP), STEP);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return NULL;
        }
        received->size += got > 0 ? (size_t)got : 0;
        if (received->size >= WIRE_HEADER) {
            memcpy(&stated, received->data, sizeof stated);
        }
    }
    *size = stated;
    return received->data + WIRE_HEADER;
}

static bool send_reply(const channel *wire) {
    return write_fully(wire->out, wire->reply.data, wire->reply.size);
}

static bool send_failure(channel *wire, const fault *why) {
    fflush(stdout);
    wire_put_failure(&wire->reply, why);
    send_reply(wire);
    return false;
}

static bool load(channel *wire, plugin *loaded) {
    size_t size = 0;
    const void *message = receive(wire, &size);
    if (!message || !wire_get_setup(message, size, &loaded->setup)) {
        return false;
    }
    fault why;
    if (!plugin_load(loaded, loaded->setup.path, &why)) {
        return send_failure(wire, &why);
    }
    bot_info info = plugin_info(loaded);
    wire_put_info(&wire->reply, &info);
    bot_info_free(&info);
    return send_reply(wire);
}

static bool answer(channel *wire, plugin *loaded, decision *const *decisions, size_t count) {
    fault why;
    errno = 0;
    if (!plugin_decide(loaded, decisions, count, &why)) {
        return send_failure(wire, &why);
    }
    wire_put_moves(&wire->reply, decisions, count);
    return send_reply(wire);
}

static void serve(channel *wire, plugin *loaded) {
    const plugin_setup *setup = &loaded->setup;
    wire_history *histories = allocate(setup->tables, sizeof *histories);
    decision *batch = allocate(setup->tables, sizeof *batch);
    decision *decisions[MAX_TABLES];
    for (size_t i = 0; i < setup->tables; i++) {
        decisions[i] = &batch[i];
    }
    size_t count = 0;
    do {
        size_t size = 0;
        const void *message = receive(wire, &size);
        count = message ? wire_get_requests(message, size, setup, histories, batch) : 0;
    } while (count && answer(wire, loaded, decisions, count));
    free(batch);
    free(histories);
}

int host_main(int argc, char **argv) {
    (void)argc;
    prctl(PR_SET_NAME, argv[0]);
    channel wire;
    if (!channel_open(&wire)) {
        perror("leitai: cannot set up a plugin's host");
        return STATUS_UNFINISHED;
    }
    plugin loaded = {0};
    if (load(&wire, &loaded)) {
        serve(&wire, &loaded);
    }
    /* Threads of the plugin may still be running its code, so the library stays. */
    loaded.library = NULL;
    plugin_free(&loaded);
    buffer_free(&wire.received);
    buffer_free(&wire.reply);
    return STATUS_OK;
}
