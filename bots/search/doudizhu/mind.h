/* The three judgements that `search` has learned by playing itself. */
#ifndef BOTS_SEARCH_DOUDIZHU_MIND_H
#define BOTS_SEARCH_DOUDIZHU_MIND_H

#include "../weights.h"
#include "features.h"

enum { DZ_COUNTS = 5, DZ_BELIEF_OUTPUTS = 2 * DZ_RANKS * DZ_COUNTS };

extern const net_shape dz_shapes[NETS];

/* ---- The policy */

enum { DZ_MAX_CHOICES = 12 };

typedef struct dz_choice {
    leitai_move move;
    dz_plan after;
    float worth; /* in the units of dz_utility, but only beside the other choices' */
    net_run run;
} dz_choice;

typedef struct dz_choices {
    net_inputs known;
    dz_choice choice[DZ_MAX_CHOICES];
    dz_choice *ranked[DZ_MAX_CHOICES]; /* best first */
    unsigned count;
} dz_choices;

/* Ranks the plausible moves of the seat to move. It does not look at the other hands. */
void dz_rank_moves(const mind *nets, dz_referee *referee, const dz_table *table,
                   dz_choices *choices);

/* ---- The critic */

/* Both are expected values for the landlord. */
typedef struct dz_outlook {
    float win;   /* 1 for a win, -1 for a loss */
    float score; /* the same, doubled for each of the table's `bombs` and each still to come */
} dz_outlook;

dz_outlook dz_appraise(const mind *nets, const dz_table *table, net_run *run);

static inline float dz_for_seat(float for_landlord, unsigned seat) {
    return seat == 0 ? for_landlord : -for_landlord;
}

/* What a seat plays for: mostly the win, and a little the bombs. */
static inline float dz_utility(dz_outlook outlook, unsigned seat) {
    const float score_share = 0.15f;
    return dz_for_seat(outlook.win + score_share * (outlook.score - outlook.win), seat);
}

/* ---- The belief */

typedef struct dz_belief {
    uint64_t unseen;
    unsigned wanted;                           /* cards in the next seat's hand */
    float odds[DZ_RANKS][DZ_COUNTS];           /* that it holds so many of a rank */
    float dealt[DZ_RANKS][DZ_COUNTS];          /* the same, by the luck of the deal alone */
    float ways[DZ_RANKS + 1][DZ_MAX_HAND + 1]; /* to hold so many cards of the ranks below */
} dz_belief;

/* What the seat to move should make of the cards that it cannot see. */
void dz_form_belief(const mind *nets, const dz_table *table, net_run *run, dz_belief *belief);
/* A hand for the next seat. The seat after that holds the rest. */
uint64_t dz_draw_hand(const leitai_host *host, const dz_belief *belief, uint64_t *rng);
/* How much more often that hand is dealt than drawn, up to a factor that all hands share. */
double dz_deal_over_belief(const dz_belief *belief, uint64_t hand);

/* The belief's output for one of those two seats holding `count` cards of a rank. */
static inline unsigned dz_belief_output(unsigned other, unsigned rank, unsigned count) {
    return (other * DZ_RANKS + rank) * DZ_COUNTS + count;
}

#endif
