#include "tournament/seat/prepare.h"
#include "tournament/seat/sandbox/sandbox.h"

#include <ctype.h>
#include <string.h>

/* The last few lines, on one line. */
static void add_last_words(error *err, buffer *output) {
    enum { LINES = 3, BYTES = 400 };
    while (output->size && isspace(output->data[output->size - 1])) {
        output->size--;
    }
    size_t start = output->size;
    for (int lines = 0; start > 0 && output->size - start < BYTES; start--) {
        uint8_t *byte = &output->data[start - 1];
        if (*byte == '\n' && ++lines == LINES) {
            break;
        }
        *byte = *byte == 0 || isspace(*byte) ? ' ' : *byte;
    }
    if (start < output->size) {
        error_set(err, err->status, "%s. Its last output: %s", err->message,
                  buffer_text(output) + start);
    }
}

/* A bot that died as it started may have lacked a file, even if it does not say so. */
static bool may_lack_a_file(const bot_spec *spec, const fault *why) {
    return spec->isolation == ISOLATION_SANDBOX && !strstr(why->reason, SANDBOX_ADVICE) &&
           (strstr(why->reason, "it exited") || strstr(why->reason, "it was killed"));
}

bool bot_probe(const player_setup *setup, bot_info *info, error *err) {
    post_mortem findings = {0};
    player_setup alone = *setup;
    alone.in_process = false;
    alone.tables = 1;
    alone.findings = &findings;
    fault why;
    player *opened = player_open_any(&alone, &why);
    if (opened) {
        *info = opened->info;
        opened->info = (bot_info){0};
        opened->close(opened);
    } else {
        error_set(err, findings.machine_failed ? STATUS_UNFINISHED : STATUS_BAD_INPUT, "%s%s",
                  why.reason, may_lack_a_file(setup->spec, &why) ? " (" SANDBOX_ADVICE ")" : "");
        add_last_words(err, &findings.last_output);
        if (setup->spec->kind == BOT_PLUGIN) {
            error_add_place(err, "%s", setup->spec->words.names[0]);
        }
    }
    buffer_free(&findings.last_output);
    return opened != NULL;
}
