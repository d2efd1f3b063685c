#include "tournament/cli/commands.h"
#include "tournament/cli/series_flags.h"
#include "tournament/inspect/audit.h"
#include "tournament/inspect/viewing.h"
#include "tournament/report/folders.h"

static const flag flag_deal = {.name = "deal", .value = "N", .help = "the deal to show, from 0"};
static const flag flag_pair = {
    .name = "pair", .value = "A,B", .help = "only these two bots' games, or one bot's"};
static const flag flag_leg = {.name = "leg", .value = "0|1", .help = "only this leg"};
static const flag flag_verify = {.name = "verify",
                                 .help = "check the whole folder; a mismatch is status 1"};
static const flag flag_secret_seed = {.name = "seed",
                                      .value = "TEXT",
                                      .help = "the run's seed, if the folder does not publish it",
                                      .config_key = "seed"};
static const flag flag_recorded_only = {.name = "recorded-only",
                                        .help = "never run the bots that the folder names"};
static const flag flag_rerun_isolation = {.name = "isolation",
                                          .value = "auto|sandbox|process|trusted",
                                          .help =
                                              "for a game that is played again (default: sandbox)",
                                          .config_key = "isolation"};

static bool read_viewing(const arguments *args, const config *conf, viewing *wanted, error *err) {
    int64_t deal = 0, leg = -1;
    if (!args_int(args, &flag_deal, 0, MAX_DEALS - 1, &deal, err) ||
        !args_int(args, &flag_leg, 0, 1, &leg, err)) {
        return false;
    }
    *wanted = (viewing){.deal = (uint64_t)deal,
                        .pair = args_text(args, &flag_pair),
                        .leg = (int)leg,
                        .recorded_only = args_has(args, &flag_recorded_only),
                        .mode = args_has(args, &flag_rerun_isolation) ? &conf->isolation : NULL};
    const bool narrowed = args_has(args, &flag_deal) || wanted->pair || leg >= 0;
    return !narrowed || !args_has(args, &flag_verify) ||
           fail_input(err,
                      "--verify checks the whole folder, so it takes no --deal, --pair or --leg");
}

/* Sets `unfit` if the run lacks the pairing, which another game of the folder may have. */
static int replay_run(const arguments *args, const run_folder *run, const viewing *wanted,
                      bool *unfit) {
    const manifest *plan = &run->plan;
    error err;
    if (args_has(args, &flag_verify)) {
        return audit_run(run);
    }
    *unfit = !viewing_fits(run, wanted->pair);
    if (*unfit) {
        return STATUS_OK;
    }
    if (!args_has(args, &flag_deal)) {
        return viewing_list(run, wanted);
    }
    if (!run_folder_has_deal(run, wanted->deal)) {
        error_set(&err, STATUS_BAD_INPUT, "%s has no deal %llu: it has %llu deals, from deal %llu",
                  run->path, (unsigned long long)wanted->deal, (unsigned long long)plan->deals,
                  (unsigned long long)plan->first_deal);
        return error_report(&err);
    }
    return viewing_show(run, wanted);
}

static int replay_folders(const arguments *args, const char *seed, const game_folders *folders,
                          const viewing *wanted) {
    int status = STATUS_OK;
    bool none_fits = true;
    error err;
    for (const name_list *of = folders->of_game; of < folders->of_game + GAME_COUNT; of++) {
        if (of->count) {
            run_folder run;
            bool unfit = false;
            const bool opened = run_folder_open(&run, of->names[0], seed, &err);
            status = worse_status(status, opened ? replay_run(args, &run, wanted, &unfit)
                                                 : error_report(&err));
            none_fits &= unfit;
            run_folder_close(&run);
        }
    }
    if (none_fits) {
        error_set(&err, STATUS_BAD_INPUT,
                  "--pair %s: no such pairing was played; give two names as A,B, or one",
                  wanted->pair);
        return error_report(&err);
    }
    return status;
}

static int replay_main(const arguments *args) {
    error err;
    config conf = {0};
    config_sources sources = args_config_sources(args);
    game_folders folders = {0};
    viewing wanted;
    const bool ok =
        config_load(&conf, &sources, &err) && read_viewing(args, &conf, &wanted, &err) &&
        game_folders_find(&folders, args_operands(args), args_list(args, &flag_only_game), &err);
    const int status = ok ? replay_folders(args, conf.seed, &folders, &wanted) : error_report(&err);
    game_folders_free(&folders);
    config_free(&conf);
    config_sources_free(&sources);
    return status;
}

const command command_replay = {
    .name = "replay",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "show a run's games, or verify them",
    .description = "Shows the games of one deal trick by trick, judging every move again. A game "
                   "that was not recorded is played again by the run's own bots, if they have not "
                   "changed. With --verify it checks the whole folder against the seed and runs no "
                   "bot. With neither, it lists the recorded games.",
    .example = "leitai replay results/cup --deal 17 --pair builtin,random",
    .flags = (const flag *const[]){&flag_deal, &flag_only_game, &flag_pair, &flag_leg, &flag_verify,
                                   &flag_secret_seed, &flag_seed_file, &flag_recorded_only,
                                   &flag_rerun_isolation, NULL},
    .main = replay_main,
};
