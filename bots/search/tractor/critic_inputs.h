/* What the critic is told about a deal between two tricks. */
#ifndef BOTS_SEARCH_TRACTOR_CRITIC_INPUTS_H
#define BOTS_SEARCH_TRACTOR_CRITIC_INPUTS_H

#include "round.h"

/* Seats count from the one that is to lead. */
typedef struct open_deal {
    leitai_cards hands[4];
    int16_t points;       /* the attackers', so far */
    uint8_t held, buried; /* points */
    uint8_t dealer;
} open_deal;

typedef struct critic_inputs {
    net_inputs table;
    net_inputs group[LEITAI_GROUPS]; /* the trumps, and each side suit that is still in play */
    unsigned groups;
} critic_inputs;

/* `view` is the sim's own, of the seat that is to lead. */
void open_deal_read(const leitai_host *host, const leitai_sim *sim, const leitai_view *view,
                    open_deal *deal);

void describe_deal(const round_setting *setting, const open_deal *deal, critic_inputs *inputs);

static inline bool leader_defends(const open_deal *deal) {
    return deal->dealer % 2 == 0;
}

#endif
