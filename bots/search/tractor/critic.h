/* The critic: with all four hands known, between two tricks, it foretells the attackers' final
 * points if every seat goes on by the policy, which sees only its own hand. */
#ifndef BOTS_SEARCH_TRACTOR_CRITIC_H
#define BOTS_SEARCH_TRACTOR_CRITIC_H

#include "critic_inputs.h"

/* Each group is summed on top of the table, and what is above 0 is pooled. */
typedef struct critic_forecast {
    net_run run; /* from `wide` on */
    net_layer group_sum[LEITAI_GROUPS];
    critic_inputs inputs;
    int points; /* the attackers', so far */
    int most;   /* that they can still reach */
} critic_forecast;

void critic_read(const round_setting *setting, const open_deal *deal, critic_forecast *forecast);

/* The output that judges whether the attackers end with `goal` or more; -1 if that is certain one
 * way or the other. */
int critic_output(const critic_forecast *forecast, int goal);
float critic_chance(const round_setting *setting, const critic_forecast *forecast, int goal);

#endif
