/* leitai check: prints the findings of tournament/check. */
#include "tournament/check/checks.h"
#include "tournament/cli/commands.h"
#include "tournament/play/log_path.h"
#include "tournament/seat/prepare.h"
#include "tournament/util/bundled.h"
#include "tournament/util/scratch.h"
#include "tournament/util/table.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_LINES = 15, LOG_LIMIT = 64 << 20, CHECK_DEALS_LIMIT = 100000 };

/* The bot as asked for and as the sandbox would run it, and its opponent. */
typedef struct cast {
    config asked, confined, opponent;
} cast;

typedef struct printout {
    const game_ops *game; /* until its heading is printed */
    unsigned games, failures;
} printout;

static void print_finding(void *context, const finding *found) {
    static const char *const words[] = {"ok", "FAIL", "skip"};
    static const tint tints[] = {TINT_GOOD, TINT_BAD, TINT_DIM};
    printout *out = context;
    if (out->game) {
        print_line(stdout, TINT_BOLD, "%s", out->game->title);
        out->game = NULL;
        out->games++;
    }
    print_line(stdout, tints[found->result], "  %-4s  %s: %s", words[found->result], found->name,
               found->detail);
    if (found->result == CHECK_FAILED) {
        print_line(stdout, TINT_NONE, "        %s", found->advice);
        out->failures++;
    }
    fflush(stdout);
}

static void print_end_of_log(const char *path) {
    buffer log = {0};
    error ignored;
    if (file_read(path, LOG_LIMIT, &log, &ignored) && log.size) {
        char *start = buffer_text(&log) + log.size - 1;
        for (unsigned lines = 0; start > (char *)log.data; start--) {
            if (start[-1] == '\n' && ++lines == LOG_LINES) {
                break;
            }
        }
        print_line(stdout, TINT_BOLD, "The end of its log");
        for (char *line = strtok(start, "\n"); line; line = strtok(NULL, "\n")) {
            print_line(stdout, TINT_NONE, "  %.300s", line);
        }
    }
    buffer_free(&log);
}

static bool load_bot(config *conf, const arguments *args, error *err) {
    config_sources sources = args_config_sources(args);
    name_list_add(&sources.bots, args_operands(args)->names[0]);
    const bool loaded = config_load(conf, &sources, err);
    config_sources_free(&sources);
    if (loaded && (conf->entrant_count != 1 || conf->entrants[0].bot_count != 1)) {
        return fail_input(err, "check takes a single bot");
    }
    return loaded && (conf->deals <= CHECK_DEALS_LIMIT ||
                      fail_input(err, "check plays at most %d deals", CHECK_DEALS_LIMIT));
}

static bool load_opponent(config *conf, error *err) {
    char *plugins = bundled_path("plugins");
    if (!plugins) {
        return fail_system(err, "this installation lacks its plugins");
    }
    char *path = path_join(plugins, "random.so");
    config_sources sources = {0};
    name_list_add(&sources.bots, path);
    name_list_add(&sources.settings, "isolation=trusted");
    const bool ok = config_load(conf, &sources, err) && bot_prepare(conf->entrants->bots, err);
    config_sources_free(&sources);
    free(path);
    free(plugins);
    return ok;
}

static bool load_cast(cast *bots, const arguments *args, error *err) {
    if (!load_bot(&bots->asked, args, err) || !load_bot(&bots->confined, args, err)) {
        return false;
    }
    bot_spec *bot = bots->asked.entrants->bots;
    if (bot->isolation == ISOLATION_TRUSTED) {
        bot->isolation = ISOLATION_PROCESS; /* a crash must be a finding, not the end */
    }
    return bot_prepare(bot, err) && load_opponent(&bots->opponent, err);
}

/* NULL where the kernel has no sandbox. */
static const bot_spec *confine(config *conf) {
    error ignored;
    bot_spec *bot = conf->entrants->bots;
    bot->isolation = ISOLATION_SANDBOX;
    return bot_prepare(bot, &ignored) ? bot : NULL;
}

static bool check_games(cast *bots, const char *log_folder, printout *out, error *err) {
    const config *conf = &bots->asked;
    const bot_spec *confined = confine(&bots->confined);
    for (size_t i = 0; i < GAME_COUNT; i++) {
        deal_source deals;
        deal_source_init(&deals, conf->seed ? conf->seed : "check", all_games[i]);
        const rehearsal_plan plan = {.game = all_games[i],
                                     .rules = &conf->rules[i],
                                     .deals = &deals,
                                     .bot = conf->entrants->bots,
                                     .opponent = bots->opponent.entrants->bots,
                                     .deal_count = (uint32_t)conf->deals,
                                     .tables = 1,
                                     .log_folder = log_folder};
        if (conf->games[i] || !conf->games_named) {
            out->game = plan.game;
            checks_run(&plan, confined, print_finding, out);
        }
    }
    return out->games ||
           fail_input(err, "%s plays none of the games to be checked", conf->entrants->name);
}

static bool check_with_log(cast *bots, printout *out, error *err) {
    char *folder = scratch_folder_make(err);
    if (!folder) {
        return false;
    }
    const bool ok = check_games(bots, folder, out, err);
    if (out->failures) {
        char *log = log_path(folder, bots->asked.entrants->name);
        print_end_of_log(log);
        free(log);
    }
    scratch_folder_remove(folder);
    return ok;
}

static int check_main(const arguments *args) {
    error err;
    cast bots = {0};
    printout out = {0};
    const bool ok = load_cast(&bots, args, &err) && check_with_log(&bots, &out, &err);
    config_free(&bots.asked);
    config_free(&bots.confined);
    config_free(&bots.opponent);
    if (!ok) {
        return error_report(&err);
    }
    if (out.failures) {
        print_line(stdout, TINT_BAD, "Checks failed: %u.", out.failures);
        return STATUS_FAILED;
    }
    print_line(stdout, TINT_GOOD, "All checks passed.");
    return STATUS_OK;
}

static const flag flag_check_deals = {
    .name = "deals",
    .value = "N",
    .help = "how many deals to try (default: what takes a few seconds, 2 to 200)",
    .config_key = "deals"};

const command command_check = {
    .name = "check",
    .operands = "[NAME=]BOT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "test a bot before entering it",
    .description =
        "Plays the bot against a random one in each game that it supports, and checks that it "
        "loads, plays legally, keeps to its limits, repeats its games, keeps no state between "
        "them, answers the same in batches and runs in the sandbox. Each failure says how to mend "
        "it, and makes the exit status 1. With --isolation process the bot runs unconfined, and "
        "the last check compares that with its play in the sandbox.",
    .example = "leitai check ./mybot.so",
    .flags = (const flag *const[]){&flag_game, &flag_check_deals, &flag_seed, &flag_isolation,
                                   &flag_plugins, &flag_set, NULL},
    .main = check_main,
};
