#include "tournament/play/job.h"

#include "tournament/base/numbers.h"

#include <string.h>

/* A watchdog that looks every few milliseconds cannot hold a bot to less. */
enum { SHORTEST_WATCHED_MS = 100 };
/* A limit that a worker full of bundled bots and their games does not come near. */
enum { ROOMY_MB = 128 };

Lineup lineup_of_pair(const Team *a, const Team *b) {
    Lineup lineup = {.legs = 2};
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        lineup.teams[0][seat] = a;
        lineup.teams[1][seat] = b;
    }
    return lineup;
}

TeamList lineup_teams(const Lineup *lineup) {
    TeamList teams = {0};
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        for (size_t side = 0; side < 2; side++) {
            const Team *team = lineup->teams[side][seat], **place = teams.all;
            while (*place && *place != team) {
                place++;
            }
            *place = team;
        }
    }
    return teams;
}

Seating lineup_seating(const Lineup *lineup, unsigned leg) {
    Seating seating = {.leg = leg};
    for (unsigned side = 0; side < 2; side++) {
        for (size_t seat = 0; seat < MAX_SEATS; seat++) {
            const Team *team = lineup->teams[side ^ leg][seat];
            seating.names[side][seat] = team ? team->name : "builtin";
        }
    }
    return seating;
}

static int64_t tighter(int64_t limit, int64_t other) {
    return limit && (!other || limit < other) ? limit : other;
}

static bool can_be_watched(const BotLimits *limits) {
    const int64_t shortest =
        tighter(limits->game_cpu_ms, tighter(limits->move_cpu_ms, limits->move_wall_ms));
    return !shortest || shortest >= SHORTEST_WATCHED_MS;
}

void job_note_fallback(JobStatus *status, Fallback fallback) {
    for (size_t i = 0; i < status->fallback_count; i++) {
        const Fallback *known = &status->fallbacks[i];
        if (known->bot == fallback.bot && known->given_up == fallback.given_up &&
            strcmp(known->cause, fallback.cause) == 0) {
            return;
        }
    }
    if (status->fallback_count < MAX_JOB_FALLBACKS) {
        status->fallbacks[status->fallback_count++] = fallback;
    }
}

uint32_t job_most_tables(const Job *job) {
    bool many = !job->one_table;
    const TeamList teams = lineup_teams(&job->lineup);
    for (const Team *const *team = teams.all; *team; team++) {
        many &= (*team)->many_tables;
    }
    return many ? (uint32_t)lesser_of(MAX_TABLES, job->deal_count) : 0;
}

Mode job_fastest_mode(const Job *job, JobStatus *status) {
    Mode mode = {.tables = 1};
    bool hosted = false;
    const TeamList teams = lineup_teams(&job->lineup);
    for (size_t i = 0; teams.all[i / MAX_POSITIONS]; i++) {
        const BotSpec *member = teams.all[i / MAX_POSITIONS]->member[i % MAX_POSITIONS];
        if (member && runs_in_process(member)) {
            mode.only_plugin =
                !mode.in_process || mode.only_plugin == member->name ? member->name : NULL;
            mode.in_process = true;
            mode.trusted |= member->isolation == ISOLATION_TRUSTED;
            for (size_t limit = 0; limit < LIMIT_COUNT; limit++) {
                mode.watched.all[limit] =
                    tighter(mode.watched.all[limit], member->limits.all[limit]);
            }
        } else if (member) {
            hosted = true;
        }
    }
    const bool watchable = can_be_watched(&mode.watched);
    if (!watchable) {
        job_note_fallback(status, fallback_make(mode.only_plugin, GAVE_UP_TRUSTED,
                                                "a time limit under %d ms can be held only there",
                                                SHORTEST_WATCHED_MS));
    }
    /* Once any bot is in another process, batching saves more than trust does. */
    if ((hosted || !watchable) && job_most_tables(job)) {
        return (Mode){.tables = job_most_tables(job)};
    }
    mode.in_process &= watchable;
    mode.trusted &= watchable;
    return mode;
}

GivenUp mode_given_up(Mode mode) {
    return mode.tables > 1 ? GAVE_UP_BATCH : mode.trusted ? GAVE_UP_TRUSTED : GAVE_UP_WORKER;
}

bool runs_in_process(const BotSpec *spec) {
    const int64_t memory_mb = spec->limits.memory_mb;
    return (spec->kind == BOT_PLUGIN && spec->isolation == ISOLATION_TRUSTED) ||
           (spec->needs_no_process && can_be_watched(&spec->limits) &&
            (!memory_mb || memory_mb >= ROOMY_MB));
}
