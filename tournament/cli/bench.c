#include "tournament/run/bench.h"
#include "tournament/cli/commands.h"
#include "tournament/run/stop_signal.h"
#include "tournament/util/json_writer.h"
#include "tournament/util/suggest.h"
#include "tournament/util/table.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CASES = 16, BENCH_FORMAT = 1 };

static const flag flag_case = {
    .name = "case",
    .value = "trusted|two-workers|sandbox|sandbox-one-table|python|python-one-table",
    .help = "measure only this case",
    .repeats = true};
static const flag flag_bench_deals = {
    .name = "deals", .value = "N", .help = "for every case (default: a few seconds' worth)"};
static const flag flag_json = {.name = "json", .help = "print JSON in place of the table"};

typedef struct bench_choice {
    bool games[GAME_COUNT], cases[MAX_CASES];
    bool cases_named;
    int64_t deals;
    config_sources sources;
} bench_choice;

static bool read_choice(const arguments *args, bench_choice *choice, error *err) {
    const name_list *games = &choice->sources.games;
    const name_list *cases = args_list(args, &flag_case);
    const char *names[MAX_CASES + 1] = {0};
    for (size_t i = 0; bench_cases[i].name; i++) {
        names[i] = bench_cases[i].name;
        choice->cases[i] = cases->count == 0;
    }
    for (size_t i = 0; i < GAME_COUNT; i++) {
        choice->games[i] = games->count == 0;
    }
    for (size_t i = 0; i < games->count; i++) {
        const game_ops *game = NULL;
        if (!config_game(games->names[i], &game, err)) {
            return false;
        }
        choice->games[game_index(game)] = true;
    }
    for (size_t i = 0; i < cases->count; i++) {
        size_t index = 0;
        if (!choose_word(cases->names[i], names, &index, err)) {
            return fail_at(err, "--case");
        }
        choice->cases[index] = choice->cases_named = true;
    }
    return args_int(args, &flag_bench_deals, 1, MAX_DEALS, &choice->deals, err);
}

typedef struct bench_output {
    table grid;
    buffer text;
    json_writer json;
} bench_output;

static void begin_output(bench_output *out) {
    static const char *const figures[] = {"Games", "Games/CPU-s", "Games/s", "Peak MB"};
    table_add_column(&out->grid, "Game", ALIGN_LEFT);
    table_add_column(&out->grid, "Case", ALIGN_LEFT);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        table_add_column(&out->grid, figures[i], ALIGN_RIGHT);
    }
    table_add_column(&out->grid, "Digest", ALIGN_LEFT);
    out->json = json_writer_on(&out->text, 2);
    json_open_object(&out->json, NULL);
    json_put_int(&out->json, "format", BENCH_FORMAT);
    json_open_list(&out->json, "cases");
}

static void add_row(bench_output *out, const game_ops *game, const char *name,
                    const bench_result *result) {
    const double games = 2 * (double)result->deals;
    char digest[17];
    snprintf(digest, sizeof digest, "%016llx", (unsigned long long)result->digest);
    table_add(&out->grid, "%s", game->name);
    table_add(&out->grid, "%s", name);
    table_add(&out->grid, "%.0f", games);
    table_add(&out->grid, "%.0f", games / result->cpu_seconds);
    table_add(&out->grid, "%.0f", games / result->wall_seconds);
    table_add(&out->grid, "%.0f", result->peak_mb);
    table_add(&out->grid, "%s", digest);
    json_open_object(&out->json, NULL);
    json_put_text(&out->json, "game", game->name);
    json_put_text(&out->json, "case", name);
    json_put_int(&out->json, "games", 2 * (int64_t)result->deals);
    json_put_real(&out->json, "games_per_cpu_second", games / result->cpu_seconds, 1);
    json_put_real(&out->json, "games_per_second", games / result->wall_seconds, 1);
    json_put_real(&out->json, "peak_mb", result->peak_mb, 1);
    json_put_text(&out->json, "digest", digest);
    json_close(&out->json);
}

/* A case that this machine cannot run, for want of Python say, matters only if it was asked for. */
static bool measure(const bench_choice *choice, const bench_case *which, const game_ops *game,
                    bench_output *out, error *err) {
    bench_result result;
    print_note("measuring %s, %s", game->name, which->name);
    if (bench_run(which, game, (uint64_t)choice->deals, &choice->sources.settings, &result, err)) {
        add_row(out, game, which->name, &result);
        return true;
    }
    if (choice->cases_named || strcmp(which->isolation, "trusted") == 0) {
        return false;
    }
    print_warning("skipped: %s", err->message);
    return true;
}

static int bench_main(const arguments *args) {
    error err;
    bench_choice choice = {.sources = args_config_sources(args)};
    bench_output out = {0};
    bool going = read_choice(args, &choice, &err);
    begin_output(&out);
    stop_signal_catch();
    for (size_t i = 0; bench_cases[i].name; i++) {
        for (size_t game = 0; going && !stop_signal() && game < GAME_COUNT; game++) {
            going = !choice.cases[i] || !choice.games[game] ||
                    measure(&choice, &bench_cases[i], all_games[game], &out, &err);
        }
    }
    json_close(&out.json);
    json_close(&out.json);
    if (going && !stop_signal() && args_has(args, &flag_json)) {
        puts(buffer_text(&out.text));
    } else if (going && !stop_signal()) {
        table_print(&out.grid, stdout);
    }
    table_free(&out.grid);
    buffer_free(&out.text);
    config_sources_free(&choice.sources);
    return stop_signal() ? STATUS_SIGNAL + stop_signal() : going ? STATUS_OK : error_report(&err);
}

const command command_bench = {
    .name = "bench",
    .operands = "",
    .summary = "measure the referee's speed",
    .description =
        "Plays whole tournaments between two random bots, with every move judged and the journal "
        "on, and counts the CPU time of all their processes. The digest covers every move, so it "
        "changes if a speed-up changes what is played.",
    .example = "leitai bench --game doudizhu --case trusted --case sandbox",
    .flags = (const flag *const[]){&flag_game, &flag_case, &flag_bench_deals, &flag_json, &flag_set,
                                   NULL},
    .main = bench_main,
};
