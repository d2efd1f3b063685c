#include "tournament/check/checks.h"

#include "tournament/bot/player.h"
#include "tournament/bot/prepare.h"
#include "tournament/check/advice.h"
#include "tournament/play/move_log.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_DEALS = 2, MOST_DEALS = 200, TABLES = 64 };
static const double seconds_for_a_sample = 2;

typedef struct Examination {
    Job job;
    const BotSpec *spec;
    const Advice *advice;
    const Team *confined;
    BotInfo info;
    Sample first; /* what the later samples must repeat */
    Sample later; /* the last of those, which an outcome may point into */
    time_t first_ended;
    const char *incomparable; /* why they need not; or NULL */
} Examination;

PRINTF_LIKE(3, 4)
static CheckOutcome conclude(CheckResult result, const char *advice, const char *format, ...) {
    CheckOutcome outcome = {.result = result, .advice = advice};
    FORMAT_INTO(outcome.detail, format);
    return outcome;
}

#define passed(...) conclude(CHECK_PASSED, NULL, __VA_ARGS__)
#define skipped(...) conclude(CHECK_SKIPPED, NULL, __VA_ARGS__)
#define failed(advice, ...) conclude(CHECK_FAILED, advice, __VA_ARGS__)

static CheckOutcome with_fault(CheckOutcome outcome, const Sample *sample, FaultKind kind) {
    outcome.faulted = &sample->faulted[kind];
    outcome.leg = sample->faulted_leg[kind];
    outcome.job = &sample->job;
    return outcome;
}

static bool probe(Examination *examination, Error *err) {
    const Conditions *conditions = examination->job.conditions;
    MoveLog log = {.conditions = conditions,
                   .folder = examination->job.log_folder,
                   .bot = examination->spec->name,
                   .starting = true};
    const PlayerSetup setup = {.spec = examination->spec,
                               .game = conditions->game,
                               .rules = &conditions->rules,
                               .log = move_log_sink(&log),
                               .tables = 1};
    const bool loaded = bot_probe(&setup, &examination->info, err);
    move_log_close(&log);
    return loaded;
}

/* One deal shows how many more there is time for. */
static void play_first_sample(Examination *examination) {
    Job *job = &examination->job;
    const uint32_t wanted = job->deal_count;
    job->deal_count = 1;
    examination->first = sample_play(job, 1);
    if (!examination->first.faults[FAULT_TIMEOUT]) {
        const double affordable = seconds_for_a_sample / (examination->first.wall_seconds -
                                                          examination->first.loading_seconds);
        const double bounded = affordable < MOST_DEALS ? affordable : MOST_DEALS;
        job->deal_count = wanted                   ? wanted
                          : bounded > FEWEST_DEALS ? (uint32_t)bounded
                                                   : FEWEST_DEALS;
        sample_free(&examination->first);
        examination->first = sample_play(job, 1);
    }
    examination->first_ended = time(NULL);
    const uint32_t *faults = examination->first.faults;
    if (faults[FAULT_CRASH] || faults[FAULT_TIMEOUT] || faults[FAULT_PROTOCOL]) {
        examination->incomparable = "mend the faults above first";
    }
}

static bool ran_out_of_memory(const Sample *sample) {
    const char *crash = sample->first_fault[FAULT_CRASH];
    return crash && strstr(crash, "memory_mb");
}

static CheckOutcome check_legal_play(Examination *examination) {
    const Sample *sample = &examination->first;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++) {
        const bool over_limit =
            kind == FAULT_TIMEOUT || (kind == FAULT_CRASH && ran_out_of_memory(sample));
        if (sample->faults[kind] && !over_limit) {
            return with_fault(failed(examination->advice->on_fault[kind],
                                     "%s faults in %u games: %u. The first, in %s",
                                     fault_name(kind), LEGS * sample->job.deal_count,
                                     sample->faults[kind], sample->first_fault[kind]),
                              sample, kind);
        }
    }
    return examination->incomparable
               ? skipped("its games ended at a limit")
               : passed("no fault in %u games", LEGS * sample->job.deal_count);
}

static CheckOutcome check_time_and_memory(Examination *examination) {
    const Sample *sample = &examination->first;
    if (sample->faults[FAULT_TIMEOUT]) {
        return with_fault(failed(examination->advice->on_fault[FAULT_TIMEOUT], "%s",
                                 sample->first_fault[FAULT_TIMEOUT]),
                          sample, FAULT_TIMEOUT);
    }
    if (ran_out_of_memory(sample)) {
        return with_fault(
            failed(examination->advice->on_memory, "%s", sample->first_fault[FAULT_CRASH]), sample,
            FAULT_CRASH);
    }
    return passed("%.1f ms of CPU a game, loading included; at most %.0f MB",
                  1000 * sample->cpu_seconds / (LEGS * sample->job.deal_count), sample->peak_mb);
}

static const Sample *play_later(Examination *examination, const Job *job, uint32_t tables) {
    sample_free(&examination->later);
    examination->later = sample_play(job, tables);
    return &examination->later;
}

static CheckOutcome compare(Examination *examination, const Job *job, uint32_t tables,
                            const char *advice, const char *how) {
    const Sample *again = play_later(examination, job, tables);
    char *difference = again->finished ? sample_difference(&examination->first, again) : NULL;
    const char *crash = again->first_fault[FAULT_CRASH];
    const bool unseeded = examination->spec->kind == BOT_BOTZONE;
    CheckOutcome outcome = passed("the same moves %s", how);
    if (!again->finished) {
        const FaultKind kind = again->setback.kind;
        outcome = kind == FAULT_TIMEOUT || examination->first.faults[kind]
                      ? skipped("it would be played one table at a time: %s", again->setback.reason)
                      : failed(advice, "a fault (%s) %s: %s", fault_name(kind), how,
                               again->setback.reason);
    } else if (again->faults[FAULT_TIMEOUT]) {
        outcome =
            with_fault(failed(examination->advice->on_fault[FAULT_TIMEOUT],
                              "it was too slow %s: %s", how, again->first_fault[FAULT_TIMEOUT]),
                       again, FAULT_TIMEOUT);
    } else if (crash) {
        outcome = with_fault(failed(unseeded ? examination->advice->on_fault[FAULT_CRASH] : advice,
                                    "it crashed %s: %s", how, crash),
                             again, FAULT_CRASH);
    } else if (difference && unseeded) {
        outcome = skipped("other moves %s. That is allowed: Botzone gives a bot no seed, and many "
                          "take one from the clock",
                          how);
    } else if (difference) {
        outcome = failed(advice, "other moves %s: %s", how, difference);
    }
    free(difference);
    return outcome;
}

static CheckOutcome check_determinism(Examination *examination) {
    if (examination->incomparable) {
        return skipped("%s", examination->incomparable);
    }
    /* A bot that seeds itself from the clock repeats itself within one second. */
    while (time(NULL) == examination->first_ended) {
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    const CheckOutcome outcome = compare(
        examination, &examination->job, 1,
        "Draw random numbers only from the game's seed (new_game, or view.rng in Python), never "
        "from the clock, the system or an address, and budget work rather than time.",
        "when the games are played again");
    if (outcome.result != CHECK_PASSED) {
        examination->incomparable = "its games do not repeat";
    }
    return outcome;
}

static CheckOutcome check_no_state(Examination *examination) {
    static const char advice[] = "Forget everything, and seed any generator again, when a game "
                                 "starts: in new_game, or on a request with \"first\".";
    const uint32_t deals = examination->job.deal_count;
    if (examination->spec->kind == BOT_BOTZONE) {
        return skipped("a Botzone bot is started afresh for each game");
    }
    if (examination->incomparable || deals < 2) {
        return skipped("%s", examination->incomparable ? examination->incomparable
                                                       : "it takes two deals");
    }
    Job tail = examination->job;
    tail.first_deal = deals / 2;
    tail.deal_count = deals - deals / 2;
    const CheckOutcome outcome =
        compare(examination, &tail, 1, advice, "without the earlier games");
    if (outcome.result == CHECK_FAILED || tail.deal_count == 1) {
        return outcome;
    }
    /* Left out by one game more, in case what it keeps comes round in step with the first gap. */
    tail.first_deal++;
    tail.deal_count = tail.deal_count > 8 ? 8 : tail.deal_count - 1;
    return compare(examination, &tail, 1, advice, "without the earlier games");
}

static CheckOutcome check_batches(Examination *examination) {
    if (!examination->info.many_tables) {
        return skipped(examination->spec->kind == BOT_BOTZONE ? "a Botzone bot plays one table"
                                                              : "it does not declare many_tables");
    }
    if (examination->incomparable) {
        return skipped("%s", examination->incomparable);
    }
    return compare(examination, &examination->job, TABLES,
                   "Keep each game and its generator in its own instance (view.memory and view.rng "
                   "in Python), make decide_many agree with decide, or drop many_tables.",
                   "at many tables at once");
}

static CheckOutcome judge_sandboxed_games(const Sample *sample) {
    const char *crash = ran_out_of_memory(sample) ? NULL : sample->first_fault[FAULT_CRASH];
    /* A crash that the sandbox is known to cause comes with advice that names it. */
    if (!sample->moves || (crash && strstr(crash, "sandbox"))) {
        return failed("To learn whether the sandbox is the cause, check your own bot again with "
                      "--isolation process.",
                      "it does not, as shown above");
    }
    return crash ? skipped("it moved there, but crashed; --isolation process shows whether it does "
                           "so outside too")
                 : passed("all these games were played there");
}

static CheckOutcome check_sandbox(Examination *examination) {
    if (examination->spec->isolation == ISOLATION_SANDBOX) {
        return judge_sandboxed_games(&examination->first);
    }
    if (!examination->first.moves || examination->first.faults[FAULT_CRASH] ||
        examination->first.faults[FAULT_TIMEOUT]) {
        return skipped("it fails outside the sandbox too");
    }
    if (!examination->confined) {
        return skipped("this kernel has no sandbox");
    }
    Job job = examination->job;
    job.lineup = lineup_of_pair(examination->confined, job.lineup.teams[1][0]);
    if (!examination->incomparable) {
        return compare(examination, &job, 1, examination->advice->on_sandbox, "in the sandbox");
    }
    const Sample *confined = play_later(examination, &job, 1);
    const char *crash = confined->first_fault[FAULT_CRASH];
    return crash ? with_fault(failed(examination->advice->on_sandbox,
                                     "it crashed in the sandbox: %s", crash),
                              confined, FAULT_CRASH)
                 : passed("no crash there");
}

static const struct {
    const char *name;
    CheckOutcome (*run)(Examination *examination);
    bool needs_games;
} later_checks[] = {
    {"legal play", check_legal_play, true},
    {"time and memory", check_time_and_memory, true},
    {"determinism", check_determinism, true},
    {"no state kept between games", check_no_state, true},
    {"same answers in batches", check_batches, true},
    {"runs in the sandbox", check_sandbox, false},
};

static CheckOutcome loading_of(const Examination *examination, bool loaded, const Error *err) {
    const BotInfo *info = &examination->info;
    CheckOutcome outcome =
        loaded ? passed("%s%s%s", *info->name ? info->name : examination->spec->name,
                        *info->version ? " " : "", info->version)
               : failed(examination->advice->on_loading, "%s", err->message);
    outcome.name = "loads";
    return outcome;
}

void checks_run(const Job *job, const Team *confined, CheckListener *listener, void *context) {
    Examination examination = {
        .job = *job, .spec = job->lineup.teams[0][0]->member[0], .confined = confined};
    examination.advice = advice_for_kind(examination.spec->kind);
    Error err;
    const bool loaded = probe(&examination, &err);
    if (loaded && !(examination.info.games & job->conditions->game->id)) {
        bot_info_free(&examination.info);
        return;
    }
    CheckOutcome outcome = loading_of(&examination, loaded, &err);
    listener(context, &outcome);
    if (loaded) {
        play_first_sample(&examination);
    }
    for (size_t i = 0; i < COUNT_OF(later_checks); i++) {
        outcome = loaded || !later_checks[i].needs_games ? later_checks[i].run(&examination)
                                                         : skipped("it does not load");
        outcome.name = later_checks[i].name;
        listener(context, &outcome);
    }
    if (loaded) {
        sample_free(&examination.first);
        sample_free(&examination.later);
        bot_info_free(&examination.info);
    }
}
