#include "tournament/run/session.h"

#include "tournament/results/folder.h"
#include "tournament/run/admission.h"
#include "tournament/run/earlier.h"
#include "tournament/util/clock.h"
#include "tournament/util/seed.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void session_init(session *self, config *conf, const session_options *options) {
    *self = (session){.conf = conf,
                      .options = *options,
                      .started = time(NULL),
                      .started_ns = now_ns(),
                      .lock = -1};
}

static bool check_folder(const session *self, error *err) {
    const session_options *options = &self->options;
    if (options->resume && options->force) {
        return fail_input(err, "--resume keeps a run and --force replaces it: choose one");
    }
    if (!options->out) {
        return !options->resume || fail_input(err, "--resume needs --out, the run's folder");
    }
    if (!*options->out || is_file(options->out)) {
        return fail_input(err, "--out \"%s\" is not a folder", options->out);
    }
    if (!options->resume && !options->force && folder_holds_run(options->out, NULL)) {
        return fail_input(err,
                          "%s already holds a run: add --resume to go on with it, or --force "
                          "to replace it",
                          options->out);
    }
    return true;
}

static bool lock_folder(session *self, error *err) {
    self->out = self->options.out ? text_copy(self->options.out)
                                  : folder_make_dated(DEFAULT_RESULTS_FOLDER, err);
    /* Another run may have come and gone while the bots were loading. */
    return self->out && folder_lock(self->out, &self->lock, err) && check_folder(self, err);
}

/* A new string, or NULL. */
static char *choose_seed(const session *self, const earlier_runs *before, error *err) {
    const config *conf = self->conf;
    const char *known = conf->seed ? conf->seed : earlier_seed(before);
    if (!known && (self->options.shards || conf->seed_hash)) {
        error_set(err, STATUS_BAD_INPUT, "%s needs a seed: give --seed or --seed-file",
                  conf->seed_hash ? "seed_hash" : "--shard");
        return NULL;
    }
    char hash[SEED_HASH_SIZE];
    seed_hash(known ? known : "", hash);
    if (conf->seed_hash && strcmp(hash, conf->seed_hash) != 0) {
        error_set(err, STATUS_BAD_INPUT, "the seed's hash is %s, but seed_hash is %s", hash,
                  conf->seed_hash);
        return NULL;
    }
    return known ? text_copy(known) : seed_draw();
}

static bool plan_events(session *self, const earlier_runs *before, error *err) {
    const session_options *options = &self->options;
    const haste hurry = options->gate              ? HASTE_GATE
                        : options->max_seconds > 0 ? HASTE_DEADLINE
                                                   : HASTE_NONE;
    char *seed = choose_seed(self, before, err);
    bool planned = seed != NULL;
    for (event *each = self->events; planned && each < self->events + self->event_count; each++) {
        uint64_t deals = self->conf->deals ? self->conf->deals : earlier_deals(before, each->game);
        event_plan(each, self->conf, seed, deals ? deals : options->default_deals, options->shard,
                   options->shards ? options->shards : 1, hurry);
        planned = earlier_allow(before, &each->plan, err);
    }
    free(seed);
    return planned;
}

static bool open_ledger(session *self, event *each, const earlier_runs *before, error *err) {
    char *path = folder_file(self->out, each->game, "journal");
    const bool goes_on = self->options.resume && is_file(path);
    const bool opened = goes_on ? journal_reopen(&each->book, path, err)
                                : folder_create_journal(self->out, &each->plan, &each->book, err);
    free(path);
    if (!opened) {
        return false;
    }
    ledger_init(&each->held, &each->book, &each->plan);
    if (!journal_add_manifest(&each->book, &each->plan, err) ||
        !earlier_reuse(before, &each->held, err)) {
        return false;
    }
    each->boards_reused = ledger_board_count(&each->held);
    each->log_folder = folder_file(self->out, each->game, "logs");
    return goes_on || folder_install_journal(self->out, &each->plan, &each->book, err);
}

bool session_open(session *self, error *err) {
    const session_options *options = &self->options;
    if (!check_folder(self, err) || !admit_entrants(self, err)) {
        return false;
    }
    /* An old folder is locked before it is read; a new one is made only once all is in order. */
    const bool lock_first = !options->dry_run && options->out && is_folder(options->out);
    earlier_runs before = {0};
    bool opened = (!lock_first || lock_folder(self, err)) && earlier_open(&before, self, err) &&
                  plan_events(self, &before, err);
    if (opened && !options->dry_run) {
        opened = lock_first || lock_folder(self, err);
        for (size_t i = 0; opened && i < self->event_count; i++) {
            opened = open_ledger(self, &self->events[i], &before, err);
        }
    }
    earlier_close(&before);
    return opened;
}

event_manner session_manner(const session *self, size_t event_index) {
    const double for_play = 0.95; /* the rest is for writing the results */
    const session_options *options = &self->options;
    event_manner manner = {
        .workers = options->workers, .one_table = options->one_table, .quiet = options->quiet};
    if (options->max_seconds > 0) {
        const int64_t now = now_ns();
        const int64_t end = self->started_ns + (int64_t)(for_play * options->max_seconds * 1e9);
        manner.deadline_ns = now + (end - now) / (int64_t)(self->event_count - event_index);
    }
    return manner;
}

void session_free(session *self) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        event_free(&self->events[i]);
    }
    name_list_free(&self->left_out);
    name_list_free(&self->left_out_why);
    free(self->out);
    if (self->lock >= 0) {
        close(self->lock);
    }
}
