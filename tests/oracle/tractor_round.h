/* One round of Tractor from the shuffle to the points, to be played in step with the engine. */
#ifndef TESTS_ORACLE_TRACTOR_ROUND_H
#define TESTS_ORACLE_TRACTOR_ROUND_H

#include "engine/game.h"
#include "tests/oracle/tractor_rules.h"

/* A seat, suit or card that is not known yet is LEITAI_NONE. */
typedef struct slow_round {
    ranking order;
    const shuffler *cards;
    uint64_t deal;
    uint32_t round, redeals;
    uint8_t pack[MAX_PACK];
    int phase; /* 0 once the round is over */
    int seat, dealer, first_seat;
    int dealt, passes;
    bool closing;
    int declarations, declarer, strength, shown, flipped;
    pile hands[4], played[4], kitty, trick[4];
    int plays, leader;
    int points, trick_points[2]; /* the attackers'; and by team, without kitty or penalties */
} slow_round;

/* `dealer` is LEITAI_NONE if declaring decides it. */
void slow_start(slow_round *round, const leitai_rules *rules, const shuffler *cards, uint64_t deal,
                uint32_t index, int dealer, int level);
bool slow_is_legal(const slow_round *round, const pile *move);
/* Counts the legal moves by trying them, and stops at `enough`. */
int slow_count_moves(const slow_round *round, int enough);
/* `move` is legal. */
void slow_play(slow_round *round, const pile *move);
/* For the defenders. */
int slow_score(int points);

#endif
