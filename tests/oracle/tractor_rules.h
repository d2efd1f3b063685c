/* Tractor's rules of play, card by card and by brute force. It shares no code with the engine. */
#ifndef TESTS_ORACLE_TRACTOR_RULES_H
#define TESTS_ORACLE_TRACTOR_RULES_H

#include <leitai/bot.h>
#include <stdbool.h>

typedef struct pile {
    int copies[LEITAI_FACES];
} pile;

typedef struct ranking {
    const leitai_rules *rules;
    int trump, level;
} ranking;

typedef struct pile_part {
    pile cards;
    int size, top;
} pile_part;

pile pile_of(leitai_cards cards);
leitai_cards pile_cards(const pile *cards);
int pile_size(const pile *cards);
int pile_points(const pile *cards);
bool pile_holds(const pile *hand, const pile *cards);
/* `times` may be negative. */
void pile_add(pile *to, const pile *cards, int times);

int slow_group(const ranking *order, int face);
/* -1 for no cards, or cards of several groups. */
int slow_pile_group(const ranking *order, const pile *cards);
pile slow_group_cards(const ranking *order, const pile *cards, int group);
/* Returns the number of parts, which come largest first. */
int slow_split(const ranking *order, const pile *lead, pile_part parts[LEITAI_FACES]);

bool slow_lead_is_legal(const ranking *order, const pile *lead);
/* `play` is held. */
bool slow_follow_is_legal(const ranking *order, const pile *lead, const pile *hand,
                          const pile *play);
/* The index of the best of the first `count` plays. */
int slow_trick_winner(const ranking *order, const pile *plays, int count);
/* Returns what is led, and how many cards the beaten parts have. */
pile slow_throw(const ranking *order, const pile *lead, const pile hands[4], int thrower,
                int *beaten_cards);

#endif
