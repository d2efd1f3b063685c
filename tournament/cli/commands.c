#include "tournament/cli/commands.h"

#include "tournament/cli/help.h"
#include "tournament/util/suggest.h"

#include <errno.h>
#include <string.h>

const command *const all_commands[] = {
    &command_run,    &command_gate,    &command_merge, &command_bench,
    &command_report, &command_history, &command_play,  &command_replay,
    &command_diff,   &command_new,     &command_check, &command_bots,
    &command_rules,  &command_judge,   &command_help,  NULL,
};

const command *command_named(const char *name, error *err) {
    name_list known = {0};
    const command *found = NULL;
    for (const command *const *each = all_commands; *each; each++) {
        name_list_add(&known, (*each)->name);
        found = strcmp((*each)->name, name) == 0 ? *each : found;
    }
    if (!found) {
        error_unknown(err, "command", name, &known);
    }
    name_list_free(&known);
    return found;
}

static int run_command(const char *name, int count, char **words) {
    error err;
    const command *chosen = command_named(name, &err);
    if (!chosen) {
        return error_report(&err);
    }
    if (args_want_help(count, words)) {
        help_command(stdout, chosen);
        return STATUS_OK;
    }
    arguments *args = args_parse(chosen, count, words, &err);
    const int status = args ? chosen->main(args) : error_report(&err);
    args_free(args);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        help_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("leitai " LEITAI_VERSION);
        return STATUS_OK;
    }
    return run_command(args_want_help(1, argv + 1) ? "help" : argv[1], argc - 2, argv + 2);
}

int commands_main(int argc, char **argv) {
    const int status = dispatch(argc, argv);
    /* A reader that has left, such as head, has lost nothing that it wanted. */
    if (fflush(stdout) != 0 && errno != EPIPE && status == STATUS_OK) {
        error err;
        error_set(&err, STATUS_UNFINISHED, "cannot write the output: %s", strerror(errno));
        return error_report(&err);
    }
    return status;
}
