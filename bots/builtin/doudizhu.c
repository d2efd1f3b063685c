/* The built-in Dou Dizhu player: split the hand into groups, and play the lowest that will do. */
#include "builtin.h"
#include "doudizhu_cards.h"

enum { MAX_GROUPS = DZ_RANKS, NEARLY_OUT = 4 };

typedef struct split {
    leitai_move group[MAX_GROUPS]; /* those of one kind are in rising order */
    unsigned count;
} split;

static void add_group(split *groups, unsigned shape, uint64_t body, uint64_t cards) {
    groups->group[groups->count++] = (leitai_move){.cards = {cards, 0},
                                                   .shape = (uint8_t)shape,
                                                   .length = (uint8_t)dz_size(body),
                                                   .rank = (uint8_t)dz_lowest(body)};
}

static void add_each(split *groups, unsigned shape, uint64_t ranks, unsigned width) {
    for (; ranks; ranks &= ranks - 1) {
        add_group(groups, shape, dz_first(ranks), dz_first(ranks) * width);
    }
}

/* Takes every run of `shortest` ranks or more out of `ranks`. */
static void take_chains(split *groups, uint64_t *ranks, unsigned width, unsigned shortest) {
    uint64_t left = *ranks & DZ_CHAIN_RANKS;
    while (dz_size(left) >= shortest) {
        /* Adding 1 to a run of full nibbles carries through all of it. */
        const uint64_t run = left & ~(15 * left + dz_first(left));
        if (dz_size(run) >= shortest) {
            add_group(groups, width == 1 ? LEITAI_SINGLE : LEITAI_PAIR, run, run * width);
            *ranks -= run;
        }
        left -= run;
    }
}

static void attach_kickers(split *groups, uint64_t *trios, uint64_t *kickers, unsigned width) {
    while (*trios && (*kickers & ~DZ_JOKERS)) {
        const uint64_t trio = dz_first(*trios);
        const uint64_t kicker = dz_first(*kickers);
        add_group(groups, width == 1 ? LEITAI_TRIO_SINGLES : LEITAI_TRIO_PAIRS, trio,
                  3 * trio + width * kicker);
        *trios -= trio;
        *kickers -= kicker;
    }
}

static void split_hand(uint64_t hand, builtin_kicker kicker, split *groups) {
    groups->count = 0;
    if (dz_has_rocket(hand)) {
        add_group(groups, LEITAI_ROCKET, DZ_JOKERS, DZ_JOKERS);
        hand -= DZ_JOKERS;
    }
    uint64_t singles = dz_exactly(hand, 1);
    uint64_t pairs = dz_exactly(hand, 2);
    uint64_t trios = dz_exactly(hand, 3);
    add_each(groups, LEITAI_BOMB, dz_layer(hand, 4), 4);
    take_chains(groups, &singles, 1, 5);
    take_chains(groups, &pairs, 2, 3);
    if (kicker == KICKER_PAIR) {
        attach_kickers(groups, &trios, &pairs, 2);
    }
    attach_kickers(groups, &trios, &singles, 1);
    attach_kickers(groups, &trios, &pairs, 2);
    add_each(groups, LEITAI_TRIO, trios, 3);
    add_each(groups, LEITAI_PAIR, pairs, 2);
    add_each(groups, LEITAI_SINGLE, singles, 1);
}

/* Shapes are numbered in the order of leading, and a chain comes just after its unit. */
static unsigned lead_order(const leitai_move *group) {
    return 2u * group->shape + (group->length > 1);
}

static leitai_move lead(const split *groups) {
    const leitai_move *best = &groups->group[0];
    for (unsigned i = 1; i < groups->count; i++) {
        if (lead_order(&groups->group[i]) < lead_order(best)) {
            best = &groups->group[i];
        }
    }
    return *best;
}

static const leitai_move *lowest_of_kind(const split *groups, unsigned shape, unsigned length,
                                         unsigned min_rank) {
    for (unsigned i = 0; i < groups->count; i++) {
        const leitai_move *group = &groups->group[i];
        if (group->shape == shape && group->length == length && group->rank >= min_rank) {
            return group;
        }
    }
    return NULL;
}

static const leitai_move *lowest_bomb(const split *groups, const leitai_move *last) {
    if (last->shape == LEITAI_ROCKET) {
        return NULL;
    }
    const unsigned min_rank = last->shape == LEITAI_BOMB ? last->rank + 1u : 0;
    const leitai_move *bomb = lowest_of_kind(groups, LEITAI_BOMB, 1, min_rank);
    return bomb ? bomb : lowest_of_kind(groups, LEITAI_ROCKET, 2, 0);
}

static bool bomb_is_worth_it(const leitai_view *view, const split *groups) {
    for (unsigned seat = 0; seat < DZ_SEATS; seat++) {
        if (!dz_same_side(view, seat) && view->cards_left[seat] <= NEARLY_OUT) {
            return true;
        }
    }
    return groups->count <= 2;
}

/* Anything but a single or a pair below the king. */
static bool is_strong(const leitai_move *move) {
    return move->shape > LEITAI_PAIR || move->length > 1 || move->rank >= DZ_KING;
}

static leitai_move follow(const leitai_view *view, const split *groups) {
    const leitai_move pass = {0};
    const leitai_move *last = dz_to_beat(view);
    const leitai_move *in_kind =
        dz_is_bomb(last) ? NULL
                         : lowest_of_kind(groups, last->shape, last->length, last->rank + 1u);
    const leitai_move *answer = in_kind ? in_kind : lowest_bomb(groups, last);
    if (!answer || groups->count == 1) {
        return answer ? *answer : pass;
    }
    if (dz_same_side(view, last->seat)) {
        return in_kind && !is_strong(last) ? *in_kind : pass;
    }
    return in_kind || bomb_is_worth_it(view, groups) ? *answer : pass;
}

static leitai_move bid(const leitai_view *view) {
    const unsigned strength = 4 * leitai_ddz_count(view->hand, LEITAI_DDZ_BIG_JOKER) +
                              3 * leitai_ddz_count(view->hand, LEITAI_DDZ_SMALL_JOKER) +
                              2 * leitai_ddz_count(view->hand, LEITAI_DDZ_TWO) +
                              3 * dz_size(dz_layer(view->hand.a, 4));
    const int wanted = (strength >= 6) + (strength >= 8) + (strength >= 10);
    return (leitai_move){.bid = (uint8_t)(wanted > view->points ? wanted : 0)};
}

leitai_move builtin_doudizhu(const leitai_host *host, const leitai_view *view,
                             builtin_style style) {
    (void)host;
    if (view->phase == LEITAI_BID) {
        return bid(view);
    }
    split groups;
    split_hand(view->hand.a, style.kicker, &groups);
    if (groups.count == 0) {
        return (leitai_move){0};
    }
    return dz_to_beat(view) ? follow(view, &groups) : lead(&groups);
}
