/* A light copy of a Dou Dizhu game to think with. Seats are positions: the landlord is 0. */
#ifndef BOTS_SEARCH_DOUDIZHU_TABLE_H
#define BOTS_SEARCH_DOUDIZHU_TABLE_H

#include "../../planner/doudizhu_plan.h"

/* What a seat's moves have given away, each as a rank + 1, or 0 for nothing yet. */
enum {
    DZ_PASSED_SINGLE,
    DZ_PASSED_PAIR,
    DZ_LED_SINGLE,
    DZ_LED_PAIR,
    DZ_FOLLOWED_SINGLE,
    DZ_FOLLOWED_PAIR,
    DZ_KICKER,
    DZ_TOPPED, /* the single or pair that it last answered */
    DZ_TELLS
};

enum { DZ_PLAN_BITS = 11 };

/* The host, and a real view to make imagined ones from. */
typedef struct dz_referee {
    const leitai_host *host;
    leitai_view view;
    dz_plan plans[1 << DZ_PLAN_BITS]; /* made lately, by their hands' hash; start them zeroed */
    uint64_t effort;                  /* spent through it; roughly, runs of a network */
} dz_referee;

typedef struct dz_table {
    dz_plan plan[DZ_SEATS]; /* of each hand; empty where it is not known */
    uint64_t played[DZ_SEATS];
    uint64_t kitty;
    leitai_move last; /* the move to beat; no cards when `seat` is to lead */
    uint8_t tells[DZ_SEATS][DZ_TELLS];
    uint8_t latest[DZ_SEATS]; /* each seat's last play, as dz_kind * DZ_RANKS + rank; else 0 */
    uint8_t left[DZ_SEATS];
    uint8_t seat;
    uint8_t bombs; /* played since this table was set up */
} dz_table;

static inline unsigned dz_next(unsigned seat) {
    return seat == DZ_SEATS - 1 ? 0 : seat + 1;
}

/* Pass, single, pair, trio, straight, another chain, four with two, bomb. */
enum { DZ_KINDS = 8 };
static inline unsigned dz_kind(const leitai_move *move) {
    static const uint8_t alone[] = {0, 1, 2, 3, 3, 3, 6, 6, 6, 7, 7};
    static const uint8_t chained[] = {0, 4, 5, 5, 5, 5, 5, 5, 5, 7, 7};
    return (move->length > 1 ? chained : alone)[move->shape];
}

static inline bool dz_is_over(const dz_table *table) {
    return table->last.cards.a && table->left[table->last.seat] == 0;
}

static inline bool dz_any_bombs(const dz_table *table) {
    return dz_bombs(table->plan[0].hand) || dz_bombs(table->plan[1].hand) ||
           dz_bombs(table->plan[2].hand);
}

/* The cards that the seat to move cannot see. */
static inline uint64_t dz_unseen(const dz_table *table) {
    return 4 * DZ_ALL_RANKS - 3 * DZ_JOKERS - table->plan[table->seat].hand - table->played[0] -
           table->played[1] - table->played[2];
}

/* The kitty cards that the landlord must still hold. */
uint64_t dz_shown_cards(const dz_table *table);

/* The landlord's hand includes the kitty. */
dz_table dz_table_of_deal(const uint64_t hands[DZ_SEATS], uint64_t kitty);
/* As it stood before this play of the history, with no hand known. */
dz_table dz_table_before(const leitai_view *view, unsigned turn);
/* With only the viewer's hand known. */
dz_table dz_table_of_view(const leitai_view *view);

/* As dz_plan_hand. Trials meet the same hands again and again. */
dz_plan dz_recall_plan(dz_referee *referee, uint64_t hand);

/* The host's list, which lasts until the next one. `last` has no cards for a lead. */
leitai_moves dz_legal_moves(dz_referee *referee, uint64_t hand, const leitai_move *last);

/* Makes a legal move, which leaves the hand `after`, and then the passes that it forces. */
void dz_play(dz_referee *referee, dz_table *table, const leitai_move *move, const dz_plan *after);

#endif
