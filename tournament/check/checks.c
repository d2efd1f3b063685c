#include "tournament/check/checks.h"

#include "tournament/play/log_path.h"
#include "tournament/seat/prepare.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_DEALS = 2, MOST_DEALS = 200, TABLES = 64 };
static const double seconds_for_a_rehearsal = 2;

typedef struct examination {
    rehearsal_plan plan;
    const bot_spec *confined;
    bot_info info;
    rehearsal first; /* what the later rehearsals must repeat */
    time_t first_ended;
    const char *incomparable; /* why they need not; or NULL */
} examination;

PRINTF_LIKE(3, 4)
static finding conclude(check_result result, const char *advice, const char *format, ...) {
    finding found = {.result = result, .advice = advice};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found.detail, sizeof found.detail, format, arguments);
    va_end(arguments);
    return found;
}

#define passed(...) conclude(CHECK_PASSED, NULL, __VA_ARGS__)
#define skipped(...) conclude(CHECK_SKIPPED, NULL, __VA_ARGS__)
#define failed(advice, ...) conclude(CHECK_FAILED, advice, __VA_ARGS__)

static bool probe(const rehearsal_plan *plan, bot_info *info, error *err) {
    char *log = log_path(plan->log_folder, plan->bot->name);
    const player_setup setup = {
        .spec = plan->bot, .game = plan->game, .rules = plan->rules, .log_path = log, .tables = 1};
    const bool loaded = bot_probe(&setup, info, err);
    free(log);
    return loaded;
}

/* One deal shows how many more there is time for. */
static void play_first_rehearsal(examination *exam) {
    rehearsal_plan *plan = &exam->plan;
    const uint32_t wanted = plan->deal_count;
    plan->deal_count = 1;
    exam->first = rehearsal_play(plan);
    if (!exam->first.faults[FAULT_TIMEOUT]) {
        const double affordable =
            seconds_for_a_rehearsal / (exam->first.wall_seconds - exam->first.loading_seconds);
        const double bounded = affordable < MOST_DEALS ? affordable : MOST_DEALS;
        plan->deal_count = wanted                   ? wanted
                           : bounded > FEWEST_DEALS ? (uint32_t)bounded
                                                    : FEWEST_DEALS;
        rehearsal_free(&exam->first);
        exam->first = rehearsal_play(plan);
    }
    exam->first_ended = time(NULL);
    const uint32_t *faults = exam->first.faults;
    if (faults[FAULT_CRASH] || faults[FAULT_TIMEOUT] || faults[FAULT_PROTOCOL]) {
        exam->incomparable = "mend the faults above first";
    }
}

static bool ran_out_of_memory(const rehearsal *played) {
    const char *crash = played->first_fault[FAULT_CRASH];
    return crash && strstr(crash, "memory_mb");
}

static finding check_legal_play(examination *exam) {
    static const char *const advice[FAULT_KINDS] = {
        [FAULT_ILLEGAL] = "Choose among the listed legal moves, or have a plugin ask host->check "
                          "first. Make sure that these are the rules that the bot was written for.",
        [FAULT_CRASH] = "Find the cause in its log. Build a plugin with -g, and run it in a "
                        "debugger under `leitai play --isolation trusted`.",
        [FAULT_PROTOCOL] = "Print one reply for each request and flush it. Send all other output "
                           "to stderr."};
    const rehearsal *played = &exam->first;
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        const bool over_limit =
            kind == FAULT_TIMEOUT || (kind == FAULT_CRASH && ran_out_of_memory(played));
        if (played->faults[kind] && !over_limit) {
            return failed(advice[kind], "%s faults in %u games: %u. The first, in %s",
                          fault_name(kind), LEGS * played->plan.deal_count, played->faults[kind],
                          played->first_fault[kind]);
        }
    }
    return exam->incomparable ? skipped("its games ended at a limit")
                              : passed("no fault in %u games", LEGS * played->plan.deal_count);
}

static const char time_advice[] =
    "Give it a smaller budget of work, do slow loading before the first move, and flush each "
    "reply. Or allow more, as with --set limits.move_wall_ms=30000.";

static finding check_time_and_memory(examination *exam) {
    const rehearsal *played = &exam->first;
    if (played->faults[FAULT_TIMEOUT]) {
        return failed(time_advice, "%s", played->first_fault[FAULT_TIMEOUT]);
    }
    if (ran_out_of_memory(played)) {
        return failed("Free what a game used, or allow more, as with --set limits.memory_mb=4096.",
                      "%s", played->first_fault[FAULT_CRASH]);
    }
    return passed("%.1f ms of CPU a game, loading included; at most %.0f MB",
                  1000 * played->cpu_seconds / (LEGS * played->plan.deal_count), played->peak_mb);
}

static finding compare(const examination *exam, const rehearsal_plan *plan, const char *advice,
                       const char *how) {
    rehearsal again = rehearsal_play(plan);
    char *difference = again.finished ? rehearsal_difference(&exam->first, &again) : NULL;
    const char *crash = again.first_fault[FAULT_CRASH];
    finding found = passed("the same moves %s", how);
    if (!again.finished) {
        const fault_kind kind = again.setback.kind;
        found = kind == FAULT_TIMEOUT || exam->first.faults[kind]
                    ? skipped("it would be played one table at a time: %s", again.setback.reason)
                    : failed(advice, "a fault (%s) %s: %s", fault_name(kind), how,
                             again.setback.reason);
    } else if (again.faults[FAULT_TIMEOUT]) {
        found =
            failed(time_advice, "it was too slow %s: %s", how, again.first_fault[FAULT_TIMEOUT]);
    } else if (crash) {
        found = failed(advice, "it crashed %s: %s", how, crash);
    } else if (difference) {
        found = failed(advice, "other moves %s: %s", how, difference);
    }
    free(difference);
    rehearsal_free(&again);
    return found;
}

static finding check_determinism(examination *exam) {
    if (exam->incomparable) {
        return skipped("%s", exam->incomparable);
    }
    /* A bot that seeds itself from the clock repeats itself within one second. */
    while (time(NULL) == exam->first_ended) {
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    const finding found = compare(
        exam, &exam->plan,
        "Draw random numbers only from the game's seed (new_game, or view.rng in Python), never "
        "from the clock, the system or an address, and budget work rather than time.",
        "when the games are played again");
    if (found.result == CHECK_FAILED) {
        exam->incomparable = "its games do not repeat";
    }
    return found;
}

static finding check_no_state(examination *exam) {
    static const char advice[] = "Forget everything, and seed any generator again, when a game "
                                 "starts: in new_game, or on a request with \"first\".";
    const uint32_t deals = exam->plan.deal_count;
    if (exam->incomparable || deals < 2) {
        return skipped("%s", exam->incomparable ? exam->incomparable : "it takes two deals");
    }
    rehearsal_plan tail = exam->plan;
    tail.first_deal = deals / 2;
    tail.deal_count = deals - tail.first_deal;
    const finding found = compare(exam, &tail, advice, "without the earlier games");
    if (found.result == CHECK_FAILED || tail.deal_count == 1) {
        return found;
    }
    /* Left out by one game more, in case what it keeps comes round in step with the first gap. */
    tail.first_deal++;
    tail.deal_count = tail.deal_count > 8 ? 8 : tail.deal_count - 1;
    return compare(exam, &tail, advice, "without the earlier games");
}

static finding check_batches(examination *exam) {
    if (!exam->info.many_tables) {
        return skipped("it does not declare many_tables");
    }
    if (exam->incomparable) {
        return skipped("%s", exam->incomparable);
    }
    rehearsal_plan batched = exam->plan;
    batched.tables = TABLES;
    return compare(exam, &batched,
                   "Keep each game and its generator in its own instance (view.memory and view.rng "
                   "in Python), make decide_many agree with decide, or drop many_tables.",
                   "at many tables at once");
}

static const char sandbox_advice[] =
    "In the sandbox a bot cannot write files, open sockets or start processes. List each file that "
    "it reads, as with --set 'bots.NAME.read=[\"weights\"]'.";

static finding check_sandbox(examination *exam) {
    if (exam->plan.bot->isolation == ISOLATION_SANDBOX) {
        return (exam->first.faults[FAULT_CRASH] && !ran_out_of_memory(&exam->first)) ||
                       !exam->first.moves
                   ? failed("To learn whether the sandbox is the cause, check your own bot again "
                            "with --isolation process.",
                            "it does not, as shown above")
                   : passed("all these games were played there");
    }
    if (!exam->first.moves || exam->first.faults[FAULT_CRASH] ||
        exam->first.faults[FAULT_TIMEOUT]) {
        return skipped("it fails outside the sandbox too");
    }
    if (!exam->confined) {
        return skipped("this kernel has no sandbox");
    }
    rehearsal_plan plan = exam->plan;
    plan.bot = exam->confined;
    if (!exam->incomparable) {
        return compare(exam, &plan, sandbox_advice, "in the sandbox");
    }
    rehearsal confined = rehearsal_play(&plan);
    const char *crash = confined.first_fault[FAULT_CRASH];
    const finding found = crash ? failed(sandbox_advice, "it crashed in the sandbox: %s", crash)
                                : passed("no crash there");
    rehearsal_free(&confined);
    return found;
}

static const struct {
    const char *name;
    finding (*run)(examination *exam);
    bool needs_games;
} later_checks[] = {
    {"legal play", check_legal_play, true},
    {"time and memory", check_time_and_memory, true},
    {"determinism", check_determinism, true},
    {"no state kept between games", check_no_state, true},
    {"same answers in batches", check_batches, true},
    {"runs in the sandbox", check_sandbox, false},
};

static finding loading_of(const examination *exam, bool loaded, const error *err) {
    const bot_info *info = &exam->info;
    finding found =
        loaded
            ? passed("%s%s%s", *info->name ? info->name : exam->plan.bot->name,
                     *info->version ? " " : "", info->version)
            : failed("A plugin must export leitai_bot_entry, and a program must answer the hello "
                     "on stdout and flush. `leitai new` writes a working example.",
                     "%s", err->message);
    found.name = "loads";
    return found;
}

void checks_run(const rehearsal_plan *plan, const bot_spec *confined, finding_report *report,
                void *context) {
    examination exam = {.plan = *plan, .confined = confined};
    error err;
    const bool loaded = probe(plan, &exam.info, &err);
    if (loaded && !(exam.info.games & plan->game->id)) {
        bot_info_free(&exam.info);
        return;
    }
    finding found = loading_of(&exam, loaded, &err);
    report(context, &found);
    if (loaded) {
        play_first_rehearsal(&exam);
    }
    for (size_t i = 0; i < COUNT_OF(later_checks); i++) {
        found = loaded || !later_checks[i].needs_games ? later_checks[i].run(&exam)
                                                       : skipped("it does not load");
        found.name = later_checks[i].name;
        report(context, &found);
    }
    if (loaded) {
        rehearsal_free(&exam.first);
        bot_info_free(&exam.info);
    }
}
