#include "tests/oracle/tractor_round.h"

#include <string.h>

enum { FACES = LEITAI_FACES, BJ = LEITAI_SMALL_JOKER, NONE = LEITAI_NONE };

static void deal_one(slow_round *round) {
    round->seat = (round->first_seat + round->dealt) % 4;
    round->hands[round->seat].copies[round->pack[round->dealt++] % FACES]++;
}

static void shuffle_and_deal(slow_round *round) {
    round->cards->shuffle(round->cards, round->deal, round->round, round->redeals, round->pack,
                          108);
    memset(round->hands, 0, sizeof round->hands);
    round->dealt = round->passes = 0;
    round->closing = false;
    deal_one(round);
}

void slow_start(slow_round *round, const leitai_rules *rules, const shuffler *cards, uint64_t deal,
                uint32_t index, int dealer, int level) {
    *round =
        (slow_round){.order = {rules, level == LEITAI_JOKER_LEVEL ? LEITAI_NO_TRUMP : NONE, level},
                     .cards = cards,
                     .deal = deal,
                     .round = index,
                     .phase = LEITAI_DECLARE,
                     .dealer = dealer,
                     .first_seat = dealer == NONE ? 0 : dealer,
                     .declarer = NONE,
                     .flipped = NONE};
    shuffle_and_deal(round);
}

static int first_face(const pile *cards) {
    int face = 0;
    while (face < FACES - 1 && !cards->copies[face]) {
        face++;
    }
    return face;
}

static int strength_of(const slow_round *round, const pile *move) {
    const int face = first_face(move);
    const int copies = move->copies[face];
    if (copies != pile_size(move) || round->order.level == LEITAI_JOKER_LEVEL) {
        return 0;
    }
    if (face >= BJ) {
        return copies == 2 && round->order.rules->no_trump ? 3 + face - BJ : 0;
    }
    return face % 13 == round->order.level ? copies : 0;
}

static bool may_declare(const slow_round *round, const pile *move) {
    const leitai_rules *rules = round->order.rules;
    const int strength = strength_of(round, move);
    if (strength <= round->strength) {
        return false;
    }
    if (rules->declaring == LEITAI_DECLARING_ONCE &&
        round->declarations != (strength == 1 ? 0 : 1)) {
        return false;
    }
    return round->declarer != round->seat || rules->overcall_self ||
           (rules->reinforce && first_face(move) == round->shown);
}

bool slow_is_legal(const slow_round *round, const pile *move) {
    const pile *hand = &round->hands[round->seat];
    if (!pile_holds(hand, move)) {
        return false;
    }
    if (round->phase == LEITAI_DECLARE) {
        return pile_size(move) == 0 || may_declare(round, move);
    }
    if (round->phase == LEITAI_BURY) {
        return pile_size(move) == 8;
    }
    return round->plays == 0 ? slow_lead_is_legal(&round->order, move)
                             : slow_follow_is_legal(&round->order, round->trick, hand, move);
}

/* Tries `move` with every way to add `size` cards of `from`, from `face` on. */
static int count_from(const slow_round *round, const pile *from, int face, int size, pile *move,
                      int enough) {
    if (size == 0) {
        return slow_is_legal(round, move);
    }
    int count = 0;
    for (; face < FACES && count < enough; face++) {
        for (int copies = from->copies[face]; copies > 0; copies--) {
            if (copies <= size) {
                move->copies[face] += copies;
                count += count_from(round, from, face + 1, size - copies, move, enough - count);
                move->copies[face] -= copies;
            }
        }
    }
    return count;
}

int slow_count_moves(const slow_round *round, int enough) {
    const pile *hand = &round->hands[round->seat];
    pile move = {0};
    int count = 0;
    if (round->phase == LEITAI_DECLARE) {
        for (int size = 0; size <= 2; size++) {
            count += count_from(round, hand, 0, size, &move, enough);
        }
    } else if (round->phase == LEITAI_BURY) {
        count = count_from(round, hand, 0, 8, &move, enough);
    } else if (round->plays == 0) {
        for (int group = 0; group < LEITAI_GROUPS; group++) {
            const pile cards = slow_group_cards(&round->order, hand, group);
            for (int size = 1; size <= pile_size(&cards); size++) {
                count += count_from(round, &cards, 0, size, &move, enough - count);
            }
        }
    } else {
        const int size = pile_size(round->trick);
        pile from =
            slow_group_cards(&round->order, hand, slow_pile_group(&round->order, round->trick));
        if (pile_size(&from) <= size) {
            move = from;
            from = *hand;
            pile_add(&from, &move, -1);
        }
        count = count_from(round, &from, 0, size - pile_size(&move), &move, enough);
    }
    return count < enough ? count : enough;
}

static void settle_trump(slow_round *round) {
    if (round->order.rules->nobody_declares != LEITAI_UNDECLARED_DRAW) {
        round->flipped = round->pack[102] % FACES;
        round->order.trump = round->flipped / 13;
        return;
    }
    uint8_t next[MAX_PACK];
    round->cards->shuffle(round->cards, round->deal, round->round, 1, next, 108);
    for (int i = 107; i >= 0; i--) {
        round->order.trump = next[i] % FACES < BJ ? next[i] % FACES / 13 : round->order.trump;
    }
}

static void end_declaring(slow_round *round) {
    if (round->order.trump == NONE) {
        if (round->order.rules->nobody_declares == LEITAI_UNDECLARED_REDEAL &&
            round->redeals < 15) {
            round->redeals++;
            shuffle_and_deal(round);
            return;
        }
        settle_trump(round);
    }
    if (round->dealer == NONE) {
        round->dealer = round->declarer == NONE ? 0 : round->declarer;
    }
    for (int i = 100; i < 108; i++) {
        round->kitty.copies[round->pack[i] % FACES]++;
    }
    pile_add(&round->hands[round->dealer], &round->kitty, 1);
    round->seat = round->dealer;
    round->phase = LEITAI_BURY;
}

static void declare(slow_round *round, const pile *move) {
    if (pile_size(move) > 0) {
        round->declarations++;
        round->declarer = round->seat;
        round->strength = strength_of(round, move);
        round->shown = first_face(move);
        round->order.trump = round->shown / 13;
        round->passes = 0;
    } else if (round->closing) {
        round->passes++;
    }
    if (round->dealt < 100) {
        deal_one(round);
    } else if (round->passes == 4 || round->order.rules->declaring == LEITAI_DECLARING_ONCE ||
               round->order.level == LEITAI_JOKER_LEVEL) {
        end_declaring(round);
    } else {
        round->seat = round->closing ? (round->seat + 1) % 4 : round->first_seat;
        round->closing = true;
    }
}

static void end_trick(slow_round *round) {
    const int winner = (round->leader + slow_trick_winner(&round->order, round->trick, 4)) % 4;
    int points = 0;
    for (int i = 0; i < 4; i++) {
        points += pile_points(&round->trick[i]);
    }
    round->trick_points[winner % 2] += points;
    if (pile_size(round->hands) == 0) {
        pile_part parts[FACES];
        slow_split(&round->order, round->trick, parts);
        const int cap = round->order.rules->kitty_cap;
        const int multiplier = 2 * parts[0].size;
        points += pile_points(&round->kitty) * (cap && cap < multiplier ? cap : multiplier);
        round->phase = 0;
    }
    round->points += winner % 2 != round->dealer % 2 ? points : 0;
    round->seat = round->leader = winner;
    round->plays = 0;
}

static pile lead(slow_round *round, const pile *move) {
    const leitai_rules *rules = round->order.rules;
    int beaten = 0;
    const pile led = slow_throw(&round->order, move, round->hands, round->seat, &beaten);
    const int times = rules->penalty_per == LEITAI_PENALTY_PER_CARD ? beaten : beaten > 0;
    round->points += rules->throw_penalty * (round->seat % 2 == round->dealer % 2 ? times : -times);
    return led;
}

void slow_play(slow_round *round, const pile *move) {
    if (round->phase == LEITAI_DECLARE) {
        declare(round, move);
    } else if (round->phase == LEITAI_BURY) {
        round->kitty = *move;
        pile_add(&round->hands[round->seat], move, -1);
        round->leader = round->seat;
        round->phase = LEITAI_PLAY;
    } else {
        const pile play = round->plays == 0 ? lead(round, move) : *move;
        round->trick[round->plays++] = play;
        pile_add(&round->hands[round->seat], &play, -1);
        pile_add(&round->played[round->seat], &play, 1);
        round->seat = (round->seat + 1) % 4;
        if (round->plays == 4) {
            end_trick(round);
        }
    }
}

int slow_score(int points) {
    static const int up_to[] = {0, 39, 79, 119, 159};
    static const int scores[] = {3, 2, 1, -1, -2, -3};
    int row = 0;
    while (row < 5 && points > up_to[row]) {
        row++;
    }
    return scores[row];
}
