/* The three ways to bury. Each is an order of preference over the 33 cards. */
#include "tractor_bury.h"

#include "tractor_cards.h"

enum { ACE = 12, HIGH_PAIR = 8 };
/* Each step outweighs all those before it. */
enum { PER_SUIT = 16, SPARED = 4096, KEPT = 8192, TRUMP = 16384 };

/* Aces, high pairs and tractors. */
static bool worth_keeping(const leitai_view *view, leitai_cards suit, unsigned face) {
    const unsigned height = face_height(view, face);
    if (face % 13 == ACE || (view->level == ACE && face % 13 == ACE - 1)) {
        return true;
    }
    if (leitai_tractor_count(suit, face) < 2) {
        return false;
    }
    return height >= HIGH_PAIR || run_of_pairs(view, suit, height, 2) ||
           (height > 0 && run_of_pairs(view, suit, height - 1, 2));
}

static int burial_cost(const leitai_view *view, unsigned face, builtin_bury method) {
    const unsigned group = face_group(view, face);
    const leitai_cards suit = cards_of_group(view, view->hand, group);
    const int height = (int)face_height(view, face);
    if (group == LEITAI_TRUMPS) {
        return TRUMP + height;
    }
    if (worth_keeping(view, suit, face)) {
        return KEPT + height;
    }
    if (method == BURY_CONSERVATIVE) {
        return height;
    }
    const int shortest_suit_first = PER_SUIT * (int)(4 * leitai_tractor_size(suit) + group);
    const bool spared = method == BURY_MODERATE && face_points(face) == 10;
    return (spared ? SPARED : 0) + shortest_suit_first + height;
}

leitai_move builtin_tractor_bury(const leitai_host *host, const leitai_view *view,
                                 builtin_bury method) {
    int cost[LEITAI_FACES] = {0};
    for (uint64_t rest = view->hand.a; rest; rest &= rest - 1) {
        cost[lowest_bit(rest)] = burial_cost(view, lowest_bit(rest), method);
    }
    wish_list wishes = {0};
    wish_for(&wishes, view->hand, cost);
    return host->complete(view, wishes.face, wishes.count);
}
