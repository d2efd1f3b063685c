/* Games between a bot under test and a fixed opponent, kept so that two rehearsals can be compared.
 */
#ifndef TOURNAMENT_CHECK_REHEARSAL_H
#define TOURNAMENT_CHECK_REHEARSAL_H

#include "tournament/play/referee.h"

enum { LEGS = 2 };

typedef struct rehearsal_plan {
    const game_ops *game;
    const leitai_rules *rules;
    const deal_source *deals;
    const bot_spec *bot, *opponent;
    uint32_t first_deal, deal_count;
    uint32_t tables;
    const char *log_folder;
} rehearsal_plan;

typedef struct rehearsal {
    rehearsal_plan plan;
    buffer *moves; /* of each game, by deal and leg */
    bool finished;
    fault setback; /* if not: what ended play at many tables */

    /* The bot's own. */
    uint32_t faults[FAULT_KINDS];
    char *first_fault[FAULT_KINDS]; /* where and why, or NULL */
    double cpu_seconds;             /* loading included */
    double wall_seconds, loading_seconds;
    double peak_mb; /* of any bot's process so far */
} rehearsal;

/* Plays each deal twice, with the bot on either side. */
rehearsal rehearsal_play(const rehearsal_plan *plan);
/* Where `later` first departs from `first`, whose deals include its own, as a new string; NULL if
 * it never does. */
char *rehearsal_difference(const rehearsal *first, const rehearsal *later);
void rehearsal_free(rehearsal *played);

#endif
