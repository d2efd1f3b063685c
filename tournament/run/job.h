/* One chunk of work: two contestants over a range of deals, both legs. */
#ifndef TOURNAMENT_RUN_JOB_H
#define TOURNAMENT_RUN_JOB_H

#include "tournament/play/referee.h"
#include "tournament/run/roster.h"

/* What all the jobs of a run share. */
typedef struct venue {
    const game_ops *game;
    const leitai_rules *rules;
    deal_source deals;
    bool forfeit;
    bool record_all;
    unsigned highlights;
    bool one_table;         /* never batch */
    const char *log_folder; /* or NULL */
} venue;

typedef struct job {
    const contestant *a, *b; /* a is side 0 in leg 0 */
    size_t pairing;          /* the caller's own number for them */
    uint64_t first_deal;
    uint32_t deal_count;
} job;

/* How a job is played. `tables` 1 and nothing else is the reference way. */
typedef struct pace {
    uint32_t tables;
    bool in_process;
    bot_limits watched; /* the tightest limits of the plugins that run in the worker */
} pace;

/* The fastest that gives the reference way's results. */
pace job_fastest_pace(const job *task, const venue *place);

/* Appends the encoded chunk. False if it must be played again, the reference way. */
bool job_play(const job *task, const venue *place, pace speed, pulse *signs, buffer *chunk);

#endif
