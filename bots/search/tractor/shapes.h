/* The sizes of the Tractor networks. Changing one, or any input, calls for training again. */
#ifndef BOTS_SEARCH_TRACTOR_SHAPES_H
#define BOTS_SEARCH_TRACTOR_SHAPES_H

#include "../weights.h"

/* Where each kind of input ends, and so where the next begins. */
enum {
    POLICY_TABLE_END = 587,
    POLICY_GROUP_END = 897,
    POLICY_MOVE_END = 1669,
    POLICY_DECLARE_END = 1924,
    CRITIC_TABLE_END = 271,
    CRITIC_SUIT_END = 1456,
    CRITIC_TRUMPS_END = 2725,
    BELIEF_END = 483
};

/* The policy has a head for each place in the trick, and then these. */
enum { BURY_HEAD = 4, DECLARE_HEAD, POLICY_HEADS };

/* The critic's outputs: the log odds that the attackers take 5 more points, 10 more, and so on. */
enum { POINT_STEPS = 40 };

/* The belief's outputs, for each pile of hidden cards: the log odds of holding each slot's card
 * once and twice, and of each length. */
enum { PILES = 4, SLOTS = 17, LENGTHS = 16, PILE_OUTPUTS = 2 * SLOTS + LENGTHS };

static const net_shape tractor_shapes[NETS] = {
    [POLICY] = {POLICY_DECLARE_END, POLICY_HEADS, NET_NARROW, 1},
    [CRITIC] = {CRITIC_TRUMPS_END, 2, NET_BROAD, POINT_STEPS},
    [BELIEF] = {BELIEF_END, 2, NET_NARROW, (PILES * PILE_OUTPUTS)},
};

#endif
