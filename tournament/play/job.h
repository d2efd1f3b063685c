/* The one way to play: a lineup, the conditions and a block of deals. */
#ifndef TOURNAMENT_PLAY_JOB_H
#define TOURNAMENT_PLAY_JOB_H

#include "tournament/bot/entrant.h"
#include "tournament/game/record.h"
#include "tournament/play/pace.h"
#include "tournament/results/fallbacks.h"

#include <stdatomic.h>

/* Who sits where. A second leg swaps the sides. */
typedef struct Lineup {
    const Team *teams[2][MAX_SEATS]; /* by side and seat in leg 0; NULL is the built-in algorithm */
    unsigned legs;
    bool fixed_seats; /* a seat keeps its process when it changes sides */
} Lineup;

/* Two legs, with a as side 0 in the first. */
Lineup lineup_of_pair(const Team *a, const Team *b);
Seating lineup_seating(const Lineup *lineup, unsigned leg);

/* The different teams of a lineup, then NULL. */
typedef struct TeamList {
    const Team *all[2 * MAX_SEATS + 1];
} TeamList;

TeamList lineup_teams(const Lineup *lineup);

typedef struct Job {
    const Conditions *conditions;
    Lineup lineup;
    uint64_t first_deal;
    uint32_t deal_count;
    Pace pace;
    size_t pairing;           /* the caller's own number for the lineup */
    const char *log_folder;   /* or NULL */
    struct LogCopy *log_copy; /* or NULL; not for a supervisor */
    bool one_table;           /* never batch */
    /* Which games its chunk keeps, beyond the first with each fault. */
    bool record_all;
    unsigned highlights;
} Job;

/* How a job is played. `tables` 1 and nothing else is the reference way, which always succeeds. */
typedef struct Mode {
    uint32_t tables; /* more than 1 only if every bot declares many_tables */
    bool in_process; /* for trusted and bundled plugins; only under a watchdog */
    bool trusted;    /* some of those are not bundled ones */
    /* A program's line too many may come late, and be taken for its next reply. In lockstep, which
     * is slower, it cannot. */
    bool lockstep;
    BotLimits watched;       /* the tightest limits of the plugins that run in the worker */
    const char *only_plugin; /* their name, if they are all one bot */
} Mode;

enum { RUNNING_NOTHING, RUNNING_START_UP, RUNNING_MOVES };

/* Signs of life, for a watchdog in another process. */
typedef struct Heartbeat {
    _Atomic uint64_t moves, games;
    _Atomic int64_t start_up_ns;     /* spent waiting for bots to start */
    _Atomic int running;             /* what a plugin inside this process may be doing */
    _Atomic(const BotSpec *) called; /* the last such plugin to be called; NULL after others */
} Heartbeat;

/* Only the referee writes a count, so it needs no locked instruction. */
static inline void heartbeat_count(_Atomic uint64_t *count) {
    atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + 1,
                          memory_order_relaxed);
}

enum { MAX_JOB_FALLBACKS = 2 * MAX_POSITIONS + 4 };

/* What a job tells of itself as it goes. Its supervisor, if it has one, shares this memory. */
typedef struct JobStatus {
    Heartbeat heartbeat;
    BotUse use[2]; /* in the last try, by the side that the bots had in leg 0 */
    /* Also of the last try. A job with a pace may end early, and has a chunk for each block. */
    uint32_t deals_played, chunk_count, chunk_sizes[MAX_JOB_BLOCKS];
    /* Starting each bot once for each leg, with its first move, at which many load their model. */
    int64_t first_start_ns;
    int64_t restart_ns; /* starting bots again after their faults */
    bool gave_up;       /* this try did, and its cause is among the fallbacks */
    Fault setback;      /* the failure that an accelerator gave up on */
    bool out_of_step;   /* a program's line too many may have been taken for a reply */
    size_t fallback_count;
    Fallback fallbacks[MAX_JOB_FALLBACKS]; /* of all its tries; all different */
} JobStatus;

void job_note_fallback(JobStatus *status, Fallback fallback);
/* As many as the deals allow; 0 unless every bot takes batches. */
uint32_t job_most_tables(const Job *job);
/* The fastest that gives the reference way's results. If trusted plugins cannot be run as such,
 * that is noted. */
Mode job_fastest_mode(const Job *job, JobStatus *status);
/* Which accelerator is lost when a try in that mode fails. */
GivenUp mode_given_up(Mode mode);
/* Whether `in_process` applies to this bot. */
bool runs_in_process(const BotSpec *spec);

#endif
