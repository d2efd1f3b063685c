/* A command and its flags as data: parsing, --help, the man page and completion all read this. */
#ifndef TOURNAMENT_CLI_FLAGS_H
#define TOURNAMENT_CLI_FLAGS_H

#include "tournament/config/config.h"

typedef struct flag {
    const char *name;  /* without the dashes */
    const char *value; /* its placeholder, or choices as "a|b"; NULL for a switch */
    const char *help;
    const char *config_key; /* if set, the flag means --set KEY=VALUE, or KEY=true for a switch */
    bool repeats;
} flag;

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    size_t min_operands, max_operands;
    const char *summary, *description, *example;
    const flag *const *flags;           /* ends with NULL */
    int (*main)(const arguments *args); /* returns the exit status */
} command;

/* Flags that several commands take. */
extern const flag flag_game, flag_bot, flag_plugins, flag_entries, flag_deals, flag_seed,
    flag_seed_file, flag_workers, flag_out, flag_isolation, flag_record, flag_set, flag_resume,
    flag_force;

/* Whether --help or -h is among the words after a command's name. */
bool args_want_help(int count, char **words);
/* Reads those words. NULL on bad usage. */
arguments *args_parse(const command *chosen, int count, char **words, error *err);
void args_free(arguments *args);

const name_list *args_operands(const arguments *args);
bool args_has(const arguments *args, const flag *which);
/* NULL if it was not given. */
const char *args_text(const arguments *args, const flag *which);
const name_list *args_list(const arguments *args, const flag *which);
/* These leave *value alone if the flag was not given. */
bool args_int(const arguments *args, const flag *which, int64_t min, int64_t max, int64_t *value,
              error *err);
bool args_real(const arguments *args, const flag *which, double min, double max, double *value,
               error *err);
/* For a command that needs --game exactly once. */
bool args_one_game(const arguments *args, const game_ops **game, error *err);
/* Gathers --game, --bot, --set and every flag with a config key. `file` is left NULL. */
config_sources args_config_sources(const arguments *args);

#endif
