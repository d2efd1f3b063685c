#include "tournament/cli/commands.h"
#include "tournament/inspect/free_table.h"
#include "tournament/inspect/guest.h"
#include "tournament/util/seed.h"
#include "tournament/util/table.h"

#include <string.h>

static const flag flag_seat = {.name = "seat",
                               .value = "N=[NAME=]BOT",
                               .help = "who plays that seat, from 0 (default: the built-in)",
                               .repeats = true};
static const flag flag_deal = {
    .name = "deal", .value = "N", .help = "which of the seed's deals, or the first (default: 0)"};
static const flag flag_totals = {.name = "deals",
                                 .value = "N",
                                 .help = "play this many deals, and print only totals",
                                 .config_key = "deals"};
static const flag flag_logs = {
    .name = "logs", .value = "DIR", .help = "keep what each bot prints in this folder"};

/* Each different BOT becomes one entrant; `entrant_at` is SIZE_MAX for an empty seat. */
static bool read_seats(const arguments *args, const game_ops *game, name_list *bots,
                       size_t entrant_at[MAX_SEATS], error *err) {
    const name_list *given = args_list(args, &flag_seat);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        entrant_at[seat] = SIZE_MAX;
    }
    for (size_t i = 0; i < given->count; i++) {
        const char *text = given->names[i];
        const unsigned seat = (unsigned)(text[0] - '0');
        if (seat >= game->seats || text[1] != '=' || !text[2]) {
            return fail_input(err, "--seat %s: expected N=BOT, where N is a seat from 0 to %u",
                              text, game->seats - 1);
        }
        if (entrant_at[seat] != SIZE_MAX) {
            return fail_input(err, "--seat %s: seat %u is taken already", text, seat);
        }
        size_t index = 0;
        while (index < bots->count && strcmp(bots->names[index], text + 2) != 0) {
            index++;
        }
        if (index == bots->count) {
            name_list_add(bots, text + 2);
        }
        entrant_at[seat] = index;
    }
    return true;
}

static bool play(const arguments *args, const config *conf, const free_table *at, error *err) {
    int64_t deal = 0;
    const char *title = at->place.game->title;
    if (!args_int(args, &flag_deal, 0, MAX_DEALS - 1, &deal, err) ||
        (at->place.log_folder && !make_folders(at->place.log_folder, err))) {
        return false;
    }
    if (!conf->deals) {
        print_line(stdout, TINT_BOLD, "%s, deal %lld, seed %s", title, (long long)deal, conf->seed);
        return free_table_show(at, (uint64_t)deal, stdout, err);
    }
    print_line(stdout, TINT_BOLD, "%s, %llu deal%s from deal %lld, seed %s", title,
               (unsigned long long)conf->deals, conf->deals == 1 ? "" : "s", (long long)deal,
               conf->seed);
    free_table_total(at, (uint64_t)deal, conf->deals, stdout);
    return true;
}

static bool seat_and_play(const arguments *args, config *conf, const game_ops *game,
                          const size_t entrant_at[MAX_SEATS], error *err) {
    conf->seed = conf->seed ? conf->seed : seed_draw();
    free_table at = {.place = {.game = game,
                               .rules = &conf->rules[game_index(game)],
                               .forfeit = conf->forfeit,
                               .log_folder = args_text(args, &flag_logs)}};
    deal_source_init(&at.place.deals, conf->seed, game);
    contestant guests[MAX_SEATS] = {0};
    bool ok = true;
    for (unsigned seat = 0; ok && seat < game->seats; seat++) {
        const size_t index = entrant_at[seat];
        if (index != SIZE_MAX) {
            at.seats[seat] = &guests[index];
            ok = guests[index].entrant ||
                 guest_load(&guests[index], conf, conf->entrants[index].name, game, at.place.rules,
                            &(name_list){0}, err);
        }
    }
    ok = ok && play(args, conf, &at, err);
    for (size_t i = 0; i < MAX_SEATS; i++) {
        contestant_free(&guests[i]);
    }
    return ok;
}

static int play_main(const arguments *args) {
    error err;
    config conf = {0};
    config_sources sources = args_config_sources(args);
    const game_ops *game = NULL;
    size_t entrant_at[MAX_SEATS];
    const bool ok = args_one_game(args, &game, &err) &&
                    read_seats(args, game, &sources.bots, entrant_at, &err) &&
                    config_load(&conf, &sources, &err) &&
                    seat_and_play(args, &conf, game, entrant_at, &err);
    config_free(&conf);
    config_sources_free(&sources);
    return ok ? STATUS_OK : error_report(&err);
}

const command command_play = {
    .name = "play",
    .operands = "",
    .summary = "play one table, with any bot in any seat",
    .description = "Plays one deal and prints it trick by trick, or with --deals prints each "
                   "seat's totals. The built-in algorithm takes every seat that is not named.",
    .example = "leitai play --game tractor --seat 0=random --seed hello",
    .flags = (const flag *const[]){&flag_game, &flag_seat, &flag_seed, &flag_seed_file, &flag_deal,
                                   &flag_totals, &flag_set, &flag_plugins, &flag_isolation,
                                   &flag_logs, NULL},
    .main = play_main,
};
