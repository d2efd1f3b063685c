/* A tuning's games: its steps, and then the parts of its measurement. Each is a bout between two
 * sets of values on fresh deals. Bouts end in any order, and are counted in theirs. */
#include "tournament/tune/tune.h"

#include "tournament/base/clock.h"
#include "tournament/base/numbers.h"
#include "tournament/bot/usage.h"
#include "tournament/run/event.h"

#include <stdlib.h>

enum { SAVE_EVERY_S = 2, NOTICES = 10, MOST_PART_DEALS = 8192 };

typedef struct Bout {
    Values values[2];
    Variant variants[2];
    uint32_t deals;
    unsigned jobs_done;
    Board *boards[2]; /* by job */
    FaultedTry first_faults[2];
} Bout;

typedef struct TuningInPlay {
    Tuning *tuning;
    unsigned jobs_in_bout;
    size_t next_job, counted, bout_count;
    uint64_t part_deals;
    Bout bouts[MAX_LAG]; /* by their number, modulo the lag */
    Comparison measurement;
    int64_t saved_ns;
    BotUse use;
} TuningInPlay;

static Bout *bout_at(TuningInPlay *play, size_t number) {
    return &play->bouts[number % play->tuning->spsa.lag];
}

static uint64_t first_deal_of(const TuningInPlay *play, size_t number) {
    const Tuning *tuning = play->tuning;
    const uint64_t steps = lesser_of(number, tuning->steps);
    return steps * tuning->step_deals +
           lesser_of((number - steps) * play->part_deals, tuning->measured_deals);
}

static void bout_begin(TuningInPlay *play, size_t number) {
    const Tuning *tuning = play->tuning;
    Bout *bout = bout_at(play, number);
    if (number < tuning->steps) {
        spsa_tries(&tuning->spsa, number, bout->values);
    } else {
        bout->values[0] = spsa_result(&tuning->spsa);
        bout->values[1] = parameters_start(&tuning->parameters);
    }
    bout->deals = (uint32_t)(first_deal_of(play, number + 1) - first_deal_of(play, number));
    for (size_t i = 0; i < 2; i++) {
        variant_init(&bout->variants[i], tuning, &bout->values[i]);
    }
}

static void bout_free(Bout *bout) {
    for (size_t i = 0; i < 2; i++) {
        variant_free(&bout->variants[i]);
        free(bout->boards[i]);
        game_log_free(&bout->first_faults[i].log);
    }
    *bout = (Bout){0};
}

static bool next_job(void *context, Job *job) {
    TuningInPlay *play = context;
    const Tuning *tuning = play->tuning;
    const size_t number = play->next_job / play->jobs_in_bout;
    const size_t which = play->next_job % play->jobs_in_bout;
    if (number == play->bout_count || number >= play->counted + tuning->spsa.lag ||
        (number >= tuning->steps && play->counted < tuning->steps)) {
        return false;
    }
    if (which == 0) {
        bout_begin(play, number);
    }
    const Bout *bout = bout_at(play, number);
    job->lineup = lineup_of_pair(&bout->variants[which].team,
                                 tuning->opponent ? tuning->opponent : &bout->variants[1].team);
    job->pairing = play->next_job++;
    job->first_deal = first_deal_of(play, number);
    job->deal_count = bout->deals;
    return true;
}

static FaultedTry first_fault_in(const Tuning *tuning, const Bout *bout, size_t which,
                                 const JobResult *result) {
    BoardReader reader;
    BoardLogs logs = {0};
    FaultedTry found = {0};
    const bool readable = board_reader_open(&reader, result->chunk, result->size);
    while (readable && !found.log.fault_count && board_reader_next(&reader, &logs)) {
        for (unsigned leg = 0; leg < 2 && !found.log.fault_count; leg++) {
            const bool by_first = logs.legs[leg].faults->side == leg;
            if (logs.legs[leg].fault_count && (by_first || !tuning->opponent)) {
                found = (FaultedTry){logs.legs[leg], bout->values[by_first ? which : 1]};
                logs.legs[leg] = (GameLog){0};
            }
        }
    }
    board_logs_free(&logs);
    return found;
}

static void note_fault(Tuning *tuning, FaultedTry *faulted) {
    if (faulted->log.fault_count && !tuning->first_fault) {
        const LoggedFault *fault = faulted->log.faults;
        Buffer text = {0};
        buffer_printf(&text, "%s: %s (with ", fault_name(fault->kind), fault->reason);
        parameters_describe(&tuning->parameters, &faulted->values, &text);
        buffer_add_byte(&text, ')');
        tuning->first_fault = buffer_text(&text);
        give_progress(NULL, 0);
        give_warning("%s faulted, which loses the game: %s", tuning->bot->name,
                     tuning->first_fault);
    }
    if (faulted->log.fault_count && !tuning->faulted.log.fault_count) {
        tuning->faulted = *faulted;
        faulted->log = (GameLog){0};
    }
}

/* `side` is 0 for the first team of that job, and 1 for the other. */
static int64_t faults_in(const Bout *bout, size_t which, unsigned side) {
    int64_t faults = 0;
    for (uint32_t i = 0; bout->boards[which] && i < bout->deals; i++) {
        for (size_t kind = 0; kind < FAULT_KINDS; kind++) {
            faults += bout->boards[which][i].faults[side][kind];
        }
    }
    return faults;
}

static void compare(const Bout *bout, Comparison *comparison) {
    for (uint32_t i = 0; i < bout->deals; i++) {
        comparison_add(comparison, &bout->boards[0][i],
                       bout->boards[1] ? &bout->boards[1][i] : NULL);
    }
}

static void tell_values(const Tuning *tuning) {
    const Values values = spsa_values_after(&tuning->spsa, tuning->spsa.done);
    Buffer text = {0};
    parameters_describe(&tuning->parameters, &values, &text);
    give_progress(NULL, 0);
    give_notice("  step %zu of %zu: %s", tuning->spsa.done, tuning->steps, buffer_text(&text));
    buffer_free(&text);
}

static void count_step(Tuning *tuning, Bout *bout) {
    Comparison step = {0};
    compare(bout, &step);
    spsa_advance(&tuning->spsa, tuning->by_score ? step.score_lead : step.wins[0] - step.wins[1]);
    for (size_t which = 0; which < 2; which++) {
        tuning->faults[0] += faults_in(bout, which, 0);
        tuning->faults[tuning->opponent != NULL] += faults_in(bout, which, 1);
        note_fault(tuning, &bout->first_faults[which]);
    }
    if (tuning->spsa.done * NOTICES % tuning->steps < NOTICES) {
        tell_values(tuning);
    }
}

static void count_finished_bouts(TuningInPlay *play) {
    Tuning *tuning = play->tuning;
    for (Bout *bout = NULL;
         (bout = bout_at(play, play->counted))->jobs_done == play->jobs_in_bout;) {
        if (play->counted++ < tuning->steps) {
            count_step(tuning, bout);
        } else {
            compare(bout, &play->measurement);
            tuning->measuring_faults += faults_in(bout, 0, 0);
            if (tuning->measuring_faults) {
                note_fault(tuning, &bout->first_faults[0]);
            }
        }
        bout_free(bout);
    }
}

static NextStep job_done(void *context, const Job *job, const JobResult *result, Error *err) {
    TuningInPlay *play = context;
    Bout *bout = bout_at(play, job->pairing / play->jobs_in_bout);
    const size_t which = job->pairing % play->jobs_in_bout;
    BoardReader reader;
    bout->boards[which] = allocate(bout->deals, sizeof(Board));
    if (!board_reader_open(&reader, result->chunk, result->size) ||
        !boards_decode(&reader.boards, 0, bout->deals, bout->boards[which])) {
        error_set(err, STATUS_UNFINISHED, "a worker sent back results that cannot be read");
        return STOP_ON_ERROR;
    }
    bout->first_faults[which] = first_fault_in(play->tuning, bout, which, result);
    bout->jobs_done++;
    bot_use_add(&play->use, &result->status->use[0]);
    bot_use_add(&play->use, &result->status->use[1]);
    count_finished_bouts(play);
    if (now_ns() - play->saved_ns < SAVE_EVERY_S * NS_PER_S) {
        return GO_ON;
    }
    play->saved_ns = now_ns();
    return tune_file_write(play->tuning, err) ? GO_ON : STOP_ON_ERROR;
}

static void plan_bouts(TuningInPlay *play, Tuning *tuning) {
    play->tuning = tuning;
    play->jobs_in_bout = tuning->opponent ? 2 : 1;
    play->counted = tuning->spsa.done;
    play->next_job = play->counted * play->jobs_in_bout;
    play->part_deals =
        lesser_of(MOST_PART_DEALS, (tuning->measured_deals - 1) / tuning->spsa.lag + 1);
    play->bout_count = tuning->steps + (tuning->measured_deals - 1) / play->part_deals + 1;
    play->saved_ns = now_ns();
}

bool tuning_play(Tuning *tuning, Error *err) {
    if (tuning->measured) {
        return true;
    }
    TuningInPlay *play = allocate(1, sizeof *play);
    plan_bouts(play, tuning);
    const uint64_t games_a_deal = 2 * (uint64_t)play->jobs_in_bout;
    const Progress progress = {tuning->game->name,
                               games_a_deal * first_deal_of(play, play->counted),
                               games_a_deal * first_deal_of(play, play->bout_count), now_ns()};
    char *log_folder = path_join(tuning->folder, "tune-logs");
    const Supervision supervision = {
        .job = {.conditions = &tuning->conditions, .log_folder = log_folder},
        .workers = tuning->workers,
        .progress = &progress,
        .next_job = next_job,
        .job_done = job_done,
        .context = play};
    give_notice(
        "%s: %zu of %zu steps to play, of %llu deals each; then %llu deals measure the result",
        tuning->game->name, tuning->steps - play->counted, tuning->steps,
        (unsigned long long)tuning->step_deals, (unsigned long long)tuning->measured_deals);
    const int64_t cpu_before = resource_use_of_all().cpu_ns;
    const bool played = supervise(&supervision, err);
    tell_cpu_shares(tuning->game, resource_use_of_all().cpu_ns - cpu_before, &play->use);
    tuning->measured = play->counted == play->bout_count;
    if (tuning->measured) {
        tuning->gain = comparison_gain(&play->measurement, !tuning->opponent);
    }
    for (size_t i = 0; i < MAX_LAG; i++) {
        bout_free(&play->bouts[i]);
    }
    free(play);
    free(log_folder);
    Error later; /* the first error is the one to report */
    return tune_file_write(tuning, played ? err : &later) && played;
}
