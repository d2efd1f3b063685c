#include "tournament/report/report.h"

#include "tournament/cli/commands.h"
#include "tournament/cli/series_flags.h"
#include "tournament/report/folders.h"
#include "tournament/util/json_values.h"

#include <stdlib.h>

static const flag flag_with_deal = {.name = "deal",
                                    .value = "N",
                                    .help = "put this deal's recorded games in the page first",
                                    .repeats = true};
static const flag flag_with_pair = {.name = "pair",
                                    .value = "A,B",
                                    .help = "the same for two bots' games, or one bot's",
                                    .repeats = true};

static bool read_request(const arguments *args, board_request *request, error *err) {
    const name_list *deals = args_list(args, &flag_with_deal);
    *request = (board_request){.deals = allocate(deals->count, sizeof *request->deals),
                               .deal_count = deals->count,
                               .pairs = args_list(args, &flag_with_pair)};
    for (size_t i = 0; i < deals->count; i++) {
        if (!parse_int(deals->names[i], 0, MAX_DEALS - 1, &request->deals[i], err)) {
            return fail_at(err, "--deal");
        }
    }
    return true;
}

static bool read_reports(const game_folders *folders, const char *anchor_text,
                         const board_request *request, report reports[GAME_COUNT], error *err) {
    size_t requested = 0;
    for (size_t game = 0; game < GAME_COUNT; game++) {
        const name_list *series = &folders->of_game[game];
        if (series->count && !report_read(&reports[game], series, anchor_text, request, err)) {
            return false;
        }
        requested += reports[game].boards_requested;
    }
    return requested || request->deal_count + request->pairs->count == 0 ||
           fail_input(err, "no recorded game matches --deal and --pair; a run with --record all "
                           "keeps every game, and leitai replay can play one again");
}

static int report_main(const arguments *args) {
    error err;
    board_request request;
    game_folders folders = {0};
    report reports[GAME_COUNT] = {0};
    bool ok =
        read_request(args, &request, &err) &&
        game_folders_find(&folders, args_operands(args), args_list(args, &flag_only_game), &err) &&
        read_reports(&folders, args_text(args, &flag_anchor), &request, reports, &err);
    for (size_t game = 0; game < GAME_COUNT; game++) {
        ok = ok && (!reports[game].folder || report_write(&reports[game], stdout, &err));
        report_free(&reports[game]);
    }
    game_folders_free(&folders);
    free(request.deals);
    return ok ? STATUS_OK : error_report(&err);
}

const command command_report = {
    .name = "report",
    .operands = "DIR...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "write a run's results as a web page, Markdown, CSV and badges",
    .description =
        "Writes report.html, summary.md, standings.csv, pairings.csv and badges/ in each game's "
        "folder, and prints their paths. The page is one offline file, with a viewer for the "
        "recorded games. DIR is a run's folder or one game's. Given several runs, oldest first, it "
        "writes the report of the last, with a plot of the ratings over them all.",
    .example = "leitai report results/spring-cup",
    .flags = (const flag *const[]){&flag_only_game, &flag_with_deal, &flag_with_pair, &flag_anchor,
                                   NULL},
    .main = report_main,
};
