/* Games between a bot under test and a fixed opponent, kept so that two trials can be compared. */
#ifndef TOURNAMENT_CHECK_TRIAL_H
#define TOURNAMENT_CHECK_TRIAL_H

#include "tournament/play/referee.h"

enum { LEGS = 2 };

typedef struct trial_plan {
    const game_ops *game;
    const leitai_rules *rules;
    const deal_source *deals;
    const bot_spec *bot, *opponent;
    uint32_t first_deal, deal_count;
    uint32_t tables;
    const char *log_folder;
} trial_plan;

typedef struct trial {
    trial_plan plan;
    buffer *moves; /* of each game, by deal and leg */
    bool finished; /* else a fault ended play at many tables */

    /* The bot's own. */
    uint32_t faults[FAULT_KINDS];
    char *first_fault[FAULT_KINDS]; /* where and why, or NULL */
    double cpu_seconds;             /* loading included */
    double wall_seconds, loading_seconds;
    double peak_mb; /* of any bot's process so far */
} trial;

/* Plays each deal twice, with the bot on either side. */
trial trial_play(const trial_plan *plan);
/* Where `later` first departs from `first`, whose deals include its own, as a new string; NULL if
 * it never does. */
char *trial_difference(const trial *first, const trial *later);
void trial_free(trial *played);

#endif
