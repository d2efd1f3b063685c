/* The evaluator: with all four hands known, between two tricks, it foretells the attackers' final
 * points if every seat goes on by the policy, which sees only its own hand. */
#ifndef BOTS_SEARCH_TRACTOR_VALUE_H
#define BOTS_SEARCH_TRACTOR_VALUE_H

#include "tractor_net.h"

#include <leitai/bot.h>

enum {
    VALUE_CONTEXT_INPUTS = 48,
    VALUE_HOLDING_INPUTS = 60, /* for one seat's cards in one group */
    VALUE_INPUTS = VALUE_CONTEXT_INPUTS + 2 * 4 * VALUE_HOLDING_INPUTS,
    VALUE_WEIGHTS = NET_INPUT + VALUE_INPUTS * NET_WIDE
};

extern const float tractor_value_weights[];

typedef struct value_position {
    net_inputs context, group[LEITAI_GROUPS];
    unsigned groups;
    float points_left; /* in the four hands */
    float even, scale; /* the forecast is even + scale * the network's output */
} value_position;

/* `view` is the sim's own, of the seat that is to lead. */
void value_describe(const leitai_host *host, const leitai_sim *sim, const leitai_view *view,
                    value_position *position);

float value_forecast(const float *weights, const value_position *position);

#endif
