#include "tournament/run/play.h"

#include "tournament/base/clock.h"
#include "tournament/base/numbers.h"
#include "tournament/stats/sprt.h"

#include <math.h>

enum { MOST_BOARDS = 2048, MOST_SECONDS = 5 };

typedef struct Pilot {
    GateSequence sequence;
    uint32_t next_deal;
    int64_t faulted;
} Pilot;

static bool next_job(void *context, Job *job) {
    Pilot *pilot = context;
    job->first_deal = pilot->next_deal;
    job->deal_count = (uint32_t)greater_of(2, pilot->next_deal);
    pilot->next_deal += job->deal_count;
    return job->first_deal < MOST_BOARDS;
}

static NextStep add_boards(void *context, const Job *job, const JobResult *result, Error *err) {
    (void)job, (void)err;
    Pilot *pilot = context;
    BoardReader reader;
    BoardLogs logs = {0};
    const bool opened = board_reader_open(&reader, result->chunk, result->size);
    while (opened && board_reader_next(&reader, &logs)) {
        gate_sequence_add(&pilot->sequence, &logs.board);
        pilot->faulted += board_faulted(&logs.board, 0) || board_faulted(&logs.board, 1);
    }
    board_logs_free(&logs);
    return GO_ON;
}

/* What the test measures on a board, counted from a tie. */
typedef struct Measure {
    double sum, squares, bounds[2];
    double usual_variance; /* for when few boards could be played */
} Measure;

static Measure measure_of(const GateSequence *sequence) {
    const GateTerms *terms = &sequence->terms;
    const int64_t lost = sequence->counts[0], won = sequence->counts[2];
    if (terms->by == GATE_BY_SCORE) {
        return (Measure){(double)sequence->score / 2,
                         (double)sequence->score_squares / 4,
                         {terms->score0, terms->score1},
                         2};
    }
    return (Measure){(double)(won - lost) / 2,
                     (double)(won + lost) / 4,
                     {sprt_win_rate(terms->elo0) - 0.5, sprt_win_rate(terms->elo1) - 0.5},
                     0.075};
}

static double boards_at(const GateTerms *terms, const Measure *measure, double mean,
                        double variance) {
    const double gap = measure->bounds[1] - measure->bounds[0];
    const double middle = (measure->bounds[0] + measure->bounds[1]) / 2;
    const SprtOutlook outlook =
        sprt_outlook(gap * (mean - middle) / variance, gap * gap / variance,
                     sprt_lower(terms->alpha, terms->beta), sprt_upper(terms->alpha, terms->beta));
    const double to_pass = fmax(outlook.boards, (double)terms->min_deals);
    const double to_fail = terms->by == GATE_BY_SCORE
                               ? fmin(to_pass, EARLY_FAIL_FACTOR * outlook.boards)
                               : outlook.boards;
    return outlook.pass_chance * to_pass + (1 - outlook.pass_chance) * to_fail;
}

/* Averaged over the leads that the pilot leaves open. */
static double likely_boards(const Pilot *pilot) {
    static const double normal_quantiles[] = {-1.47, -0.79, -0.37, 0, 0.37, 0.79, 1.47};
    const double prior_boards = 4, boards = (double)pilot->sequence.boards + prior_boards;
    const Measure measure = measure_of(&pilot->sequence);
    const double mean = measure.sum / boards;
    const double variance =
        (measure.squares + prior_boards * measure.usual_variance) / boards - mean * mean;
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(normal_quantiles); i++) {
        sum += boards_at(&pilot->sequence.terms, &measure,
                         mean + normal_quantiles[i] * sqrt(variance / boards), variance);
    }
    const size_t points = COUNT_OF(normal_quantiles);
    /* The first fault ends a gate. */
    return fmin(sum / (double)points, pilot->faulted
                                          ? (double)pilot->sequence.boards / (double)pilot->faulted
                                          : INFINITY);
}

bool gate_forecast(const Run *run, GateForecast *forecast, Error *err) {
    const Event *event = run->events;
    const Conditions conditions = config_conditions(run->config, event->game, "trial");
    Pilot pilot = {.sequence = gate_sequence_start(run->options.gate_terms, &event->manifest,
                                                   run->config->entrants[0].name)};
    const Supervision supervision = {
        .job = {.conditions = &conditions,
                .lineup = lineup_of_pair(event->teams[0], event->teams[1]),
                .one_table = run->options.one_table,
                .record_all = true},
        .workers = run->options.workers,
        .deadline_ns = now_ns() + MOST_SECONDS * NS_PER_S,
        .next_job = next_job,
        .job_done = add_boards,
        .context = &pilot};
    if (!supervise(&supervision, err)) {
        return false;
    }
    *forecast =
        (GateForecast){pilot.sequence.boards,
                       (uint64_t)fmin(ceil(likely_boards(&pilot)), (double)event->manifest.deals)};
    return true;
}
