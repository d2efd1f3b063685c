#include "tractor_world.h"

/* What cannot be in the dealer's hand: groups shown to be void, and pairs shown to be missing. */
static leitai_cards must_be_buried(const tractor_table *table, leitai_cards cards) {
    const unsigned dealer = table->view->dealer;
    leitai_cards buried = {0};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        const leitai_cards suit = leitai_tractor_only(cards, table->faces[group]);
        if (table->voids[dealer] >> group & 1) {
            buried = leitai_tractor_add(buried, suit);
        } else if (table->pairless[dealer] >> group & 1) {
            buried.a |= suit.b;
        }
    }
    return buried;
}

/* How loath a dealer would have been to bury each of these cards, with some chance mixed in. */
static void price_burial(const tractor_table *table, leitai_cards cards, uint64_t *rng,
                         int cost[LEITAI_FACES]) {
    const leitai_view *view = table->view;
    const leitai_cards picked_up = leitai_tractor_add(cards, view->played[view->dealer]);
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned group = face_group(view, face);
        const int height = (int)face_height(view, face);
        if (group == LEITAI_TRUMPS) {
            cost[face] = 1000 + height;
        } else {
            cost[face] = (int)table->host->random_below(rng, 24) + (height >= 11 ? 50 : height) +
                         (leitai_tractor_count(picked_up, face) == 2 ? 24 : 0) +
                         4 * (int)count_among(picked_up, table->faces[group]) +
                         (int)face_points(face);
        }
    }
}

/* The host fills the kitty at random, but a dealer keeps trumps, aces and pairs. So the dealer's
 * imagined cards and the kitty are put together, and the worst eight are buried. In endings this
 * gains 0 Elo, but a quarter of a point a deal. */
void world_deal(const tractor_table *table, leitai_sim *world, uint64_t *rng) {
    const leitai_host *host = table->host;
    const leitai_view *view = table->view;
    host->sim_deal(world, view, rng);
    if (view->seat == view->dealer) {
        return;
    }
    leitai_cards hands[4];
    leitai_cards dealers = view->unseen;
    for (unsigned seat = 0; seat < 4; seat++) {
        hands[seat] = host->sim_hand(world, seat);
        if (seat != view->seat && seat != view->dealer) {
            dealers = leitai_tractor_remove(dealers, hands[seat]);
        }
    }
    int cost[LEITAI_FACES];
    price_burial(table, dealers, rng, cost);
    dealers = leitai_tractor_remove(dealers, must_be_buried(table, dealers));
    wish_list order = {0};
    wish_for(&order, dealers, cost);
    for (unsigned i = 0; i + view->cards_left[view->dealer] < order.count; i++) {
        dealers = leitai_tractor_remove(dealers, leitai_tractor_card(order.face[i]));
    }
    hands[view->dealer] = dealers;
    host->sim_set(world, view, hands);
}
