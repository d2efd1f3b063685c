/* What a follower must play. A burial is the same kind of choice, with no strings attached. */
#ifndef ENGINE_TRACTOR_FOLLOW_H
#define ENGINE_TRACTOR_FOLLOW_H

#include "engine/tractor/refusal.h"
#include "engine/tractor/trick.h"

/* Play all of `forced`, and `count` cards of `pool` that hold `pairs` pairs and fit `tractors`. */
typedef struct play_duty {
    leitai_cards forced, pool;
    unsigned size; /* of the whole play */
    unsigned count, pairs;
    run_list tractors;
} play_duty;

/* The ways to choose 6 of a hand's 12 pairs. */
enum { MAX_PAIR_CHOICES = 924 };

/* Each is the faces whose pairs a play could hold. */
typedef struct pair_choices {
    unsigned count;
    uint64_t faces[MAX_PAIR_CHOICES];
} pair_choices;

/* How many pairs a lead asks for, from a hand that has them. */
static inline unsigned pairs_asked(const leitai_rules *rules, const lead_form *lead) {
    const bool excused =
        rules->following == LEITAI_FOLLOWING_LOOSE && lead->thrown && !lead->tractors;
    return excused ? 0 : lead->pairs;
}

play_duty tractor_follow_duty(const leitai_rules *rules, const card_order *order,
                              const lead_form *lead, leitai_cards hand);

static inline play_duty burial_duty(leitai_cards hand) {
    return (play_duty){.pool = hand, .size = KITTY_SIZE, .count = KITTY_SIZE};
}

/* `play` is held. */
refusal tractor_check_duty(const card_order *order, const play_duty *duty, leitai_cards play);
/* True, with that play, if only one does the duty. */
bool tractor_only_play(const card_order *order, const play_duty *duty, leitai_cards *play);
/* Every way to choose `count` of the pool's pairs that fit the duty's tractors. */
void tractor_choose_pairs(const card_order *order, const play_duty *duty, unsigned count,
                          pair_choices *choices);
/* Writes the ways to choose `size` of the faces, and returns how many. It stops at `room`, which is
 * not 0. */
unsigned tractor_subsets(uint64_t faces, unsigned size, uint64_t *out, unsigned room);

#endif
