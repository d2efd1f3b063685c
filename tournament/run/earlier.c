#include "tournament/run/earlier.h"

#include "tournament/results/folder.h"
#include "tournament/util/json.h"

#include <stdlib.h>

static void warn_of_damage(const journal *book) {
    if (book->damaged) {
        print_warning("%s is damaged; any games that it has lost will be played again", book->path);
    }
}

static void recover_seed(earlier_runs *before, const char *folder, const game_ops *game) {
    enum { LARGEST_STANDINGS = 1 << 28 };
    char *path = folder_file(folder, game, "standings.json");
    error ignored;
    cJSON *standings = json_read_file(path, LARGEST_STANDINGS, &ignored);
    const char *seed = json_get_text(standings, "seed");
    if (seed && !before->published_seed) {
        before->published_seed = text_copy(seed);
    }
    cJSON_Delete(standings);
    free(path);
}

static bool open_resumed(earlier_runs *before, const char *folder, const game_ops *game,
                         error *err) {
    if (!folder_check_format(folder, game, err)) {
        return false;
    }
    char *path = folder_file(folder, game, "journal");
    journal *book = &before->resumed[game_index(game)];
    const bool opened =
        is_file(path)
            ? journal_open(book, path, err)
            : fail_input(err, "cannot resume: %s is missing; --force starts afresh", path);
    free(path);
    if (opened) {
        warn_of_damage(book);
    }
    if (opened && !book->manifest_copies) {
        recover_seed(before, folder, game);
    }
    return opened;
}

static bool open_reused(earlier_runs *before, const char *folder, const game_ops *game,
                        error *err) {
    if (!folder_holds_run(folder, game)) {
        print_warning("%s has no %s results to reuse", folder, game->name);
        return true;
    }
    journal *book = &before->reused[game_index(game)];
    if (!folder_open_journal(folder, game, book, err)) {
        return fail_at(err, "--reuse");
    }
    warn_of_damage(book);
    return true;
}

bool earlier_open(earlier_runs *before, const session *self, error *err) {
    const session_options *options = &self->options;
    if (options->reuse && !is_folder(options->reuse)) {
        return fail_input(err, "--reuse: there is no folder %s", options->reuse);
    }
    for (const event *each = self->events; each < self->events + self->event_count; each++) {
        if (options->resume && folder_holds_run(options->out, each->game) &&
            !open_resumed(before, options->out, each->game, err)) {
            return false;
        }
        if (options->reuse && !open_reused(before, options->reuse, each->game, err)) {
            return false;
        }
    }
    return true;
}

void earlier_close(earlier_runs *before) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        journal_close(&before->resumed[i]);
        journal_close(&before->reused[i]);
    }
    free(before->published_seed);
}

static const char *seed_among(const journal books[GAME_COUNT]) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (books[i].manifest_copies) {
            return books[i].plan.conditions.seed;
        }
    }
    return NULL;
}

const char *earlier_seed(const earlier_runs *before) {
    const char *resumed = seed_among(before->resumed);
    return resumed                  ? resumed
           : before->published_seed ? before->published_seed
                                    : seed_among(before->reused);
}

uint64_t earlier_deals(const earlier_runs *before, const game_ops *game) {
    return before->resumed[game_index(game)].plan.deals;
}

bool earlier_allow(const earlier_runs *before, const manifest *plan, error *err) {
    const journal *book = &before->resumed[game_index(plan->conditions.game)];
    if (!book->manifest_copies) {
        return true;
    }
    if (!manifest_matches(plan, &book->plan, err)) {
        return fail_input(err,
                          "cannot resume %s: %s. Repeat the first command, or give a new --out "
                          "and keep what is unchanged with --reuse",
                          book->path, err->message);
    }
    if (plan->shard != book->plan.shard || plan->shards != book->plan.shards) {
        return fail_input(err, "cannot resume %s: it is shard %u/%u, not %u/%u", book->path,
                          book->plan.shard, book->plan.shards, plan->shard, plan->shards);
    }
    return true;
}

bool earlier_reuse(const earlier_runs *before, ledger *held, error *err) {
    const journal *book = &before->reused[game_index(held->plan->conditions.game)];
    error difference;
    if (book->path &&
        !conditions_match(&held->plan->conditions, &book->plan.conditions, &difference)) {
        print_warning("nothing in %s can be reused: %s", book->path, difference.message);
    }
    return ledger_take_from(held, book, err);
}
