#include "tournament/cli/flags.h"

#include "tournament/util/json_values.h"
#include "tournament/util/suggest.h"

#include <stdlib.h>
#include <string.h>

const flag flag_game = {
    .name = "game", .value = "doudizhu|tractor", .help = "the game to play", .repeats = true};
const flag flag_bot = {
    .name = "bot",
    .value = "[NAME=]BOT",
    .help = "an entrant: a plugin's name or file, \"cmd:COMMAND\" or \"botzone:COMMAND\"",
    .repeats = true};
const flag flag_plugins = {.name = "plugins",
                           .value = "DIR",
                           .help = "look here for plugins, in place of ./plugins",
                           .config_key = "plugins"};
const flag flag_entries = {.name = "entries",
                           .value = "DIR",
                           .help = "enter each subfolder as one bot",
                           .config_key = "entries"};
const flag flag_deals = {.name = "deals",
                         .value = "N",
                         .help = "how many deals; each is played twice, with sides swapped",
                         .config_key = "deals"};
const flag flag_seed = {.name = "seed",
                        .value = "TEXT",
                        .help = "the same seed gives the same deals",
                        .config_key = "seed"};
const flag flag_seed_file = {.name = "seed-file",
                             .value = "FILE",
                             .help = "read the seed from this file",
                             .config_key = "seed_file"};
const flag flag_workers = {
    .name = "workers", .value = "N", .help = "how many to run at once (default: one for each CPU)"};
const flag flag_out = {.name = "out", .value = "DIR", .help = "the folder for the results"};
const flag flag_isolation = {.name = "isolation",
                             .value = "auto|sandbox|process|trusted",
                             .help = "how far bots are kept apart (default: auto)",
                             .config_key = "isolation"};
const flag flag_record = {.name = "record",
                          .value = "faults|all",
                          .help = "which games to keep in games.jsonl (default: faults)",
                          .config_key = "record"};
const flag flag_set = {.name = "set",
                       .value = "KEY=VALUE",
                       .help = "set a config key, such as rules.doudizhu.bidding=true",
                       .repeats = true};
const flag flag_resume = {.name = "resume", .help = "go on with the run in the --out folder"};
const flag flag_force = {.name = "force", .help = "replace the run in the --out folder"};

struct arguments {
    const command *command;
    size_t flag_count;
    name_list *values; /* for each of the command's flags */
    name_list operands;
    name_list settings; /* in the order given */
};

bool args_want_help(int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static bool find_flag(const arguments *args, const char *word, size_t *index, error *err) {
    char *given = text_format("%.*s", (int)strcspn(word, "="), word);
    name_list known = {0};
    bool found = false;
    for (size_t i = 0; i < args->flag_count; i++) {
        char *spelt = text_format("--%s", args->command->flags[i]->name);
        if (strcmp(spelt, given) == 0) {
            found = true;
            *index = i;
        }
        name_list_add(&known, spelt);
        free(spelt);
    }
    if (!found) {
        name_list_add(&known, "--help");
        error_unknown(err, "flag", given, &known);
    }
    name_list_free(&known);
    free(given);
    return found;
}

static bool keep_value(arguments *args, size_t index, const char *value, error *err) {
    const flag *which = args->command->flags[index];
    name_list *values = &args->values[index];
    if (values->count && !which->repeats) {
        /* The last one counts, so that a script can add to a command that it was given. */
        name_list_free(values);
    }
    if (!*value) {
        return fail_input(err, "--%s needs a value: %s", which->name, which->value);
    }
    name_list_add(values, value);
    if (which == &flag_set) {
        name_list_add(&args->settings, value);
    } else if (which->config_key) {
        char *setting = text_format("%s=%s", which->config_key, value);
        name_list_add(&args->settings, setting);
        free(setting);
    }
    return true;
}

/* Reads the flag at words[*at], and the next word too if that is its value. */
static bool read_flag(arguments *args, int count, char **words, int *at, error *err) {
    size_t index = 0;
    if (!find_flag(args, words[*at], &index, err)) {
        return false;
    }
    const flag *which = args->command->flags[index];
    const char *equals = strchr(words[*at], '=');
    if (!which->value) {
        return equals ? fail_input(err, "--%s takes no value", which->name)
                      : keep_value(args, index, "true", err);
    }
    const bool follows = !equals && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0;
    return keep_value(args, index, equals ? equals + 1 : follows ? words[++*at] : "", err);
}

static bool read_words(arguments *args, int count, char **words, error *err) {
    const command *chosen = args->command;
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        if (flags_ended || words[i][0] != '-' || !words[i][1]) {
            name_list_add(&args->operands, words[i]);
        } else if (strcmp(words[i], "--") == 0) {
            flags_ended = true;
        } else if (!read_flag(args, count, words, &i, err)) {
            return false;
        }
    }
    if (args->operands.count > chosen->max_operands) {
        return fail_input(err, "unexpected argument \"%s\"; see leitai %s --help",
                          args->operands.names[chosen->max_operands], chosen->name);
    }
    return args->operands.count >= chosen->min_operands ||
           fail_input(err, "needs %s; see leitai %s --help", chosen->operands, chosen->name);
}

arguments *args_parse(const command *chosen, int count, char **words, error *err) {
    arguments *args = allocate(1, sizeof *args);
    args->command = chosen;
    while (chosen->flags[args->flag_count]) {
        args->flag_count++;
    }
    args->values = allocate(args->flag_count, sizeof *args->values);
    if (!read_words(args, count, words, err)) {
        error_add_place(err, "%s", chosen->name);
        args_free(args);
        return NULL;
    }
    return args;
}

void args_free(arguments *args) {
    if (!args) {
        return;
    }
    for (size_t i = 0; i < args->flag_count; i++) {
        name_list_free(&args->values[i]);
    }
    name_list_free(&args->operands);
    name_list_free(&args->settings);
    free(args->values);
    free(args);
}

const name_list *args_operands(const arguments *args) {
    return &args->operands;
}

const name_list *args_list(const arguments *args, const flag *which) {
    static const name_list none;
    for (size_t i = 0; i < args->flag_count; i++) {
        if (args->command->flags[i] == which) {
            return &args->values[i];
        }
    }
    return &none;
}

bool args_has(const arguments *args, const flag *which) {
    return args_list(args, which)->count > 0;
}

const char *args_text(const arguments *args, const flag *which) {
    const name_list *values = args_list(args, which);
    return values->count ? values->names[values->count - 1] : NULL;
}

bool args_int(const arguments *args, const flag *which, int64_t min, int64_t max, int64_t *value,
              error *err) {
    const char *text = args_text(args, which);
    return !text || parse_int(text, min, max, value, err) || fail_at(err, "--%s", which->name);
}

bool args_real(const arguments *args, const flag *which, double min, double max, double *value,
               error *err) {
    const char *text = args_text(args, which);
    return !text || parse_real(text, min, max, value, err) || fail_at(err, "--%s", which->name);
}

bool args_one_game(const arguments *args, const game_ops **game, error *err) {
    const name_list *names = args_list(args, &flag_game);
    return names->count == 1
               ? config_game(names->names[0], game, err)
               : fail_input(err, "%s needs one --game: %s", args->command->name, flag_game.value);
}

static name_list copy_of(const name_list *list) {
    name_list copy = {0};
    for (size_t i = 0; i < list->count; i++) {
        name_list_add(&copy, list->names[i]);
    }
    return copy;
}

config_sources args_config_sources(const arguments *args) {
    return (config_sources){.games = copy_of(args_list(args, &flag_game)),
                            .bots = copy_of(args_list(args, &flag_bot)),
                            .settings = copy_of(&args->settings)};
}
