/* The built-in Tractor player: a few rules of thumb. It states which cards it would like to play,
 * and the host makes a legal follow of them, so it needs to know no rule option. */
#include "builtin.h"
#include "tractor_bury.h"
#include "tractor_cards.h"

enum { HEIGHTS = 16 };

/* ---- Declaring ---- */

/* Shows a suit that is clearly longer than its share of the cards dealt so far. */
static leitai_move declare(const leitai_host *host, const leitai_view *view) {
    const leitai_moves legal = host->moves(view);
    leitai_move choice = {0};
    unsigned length_to_beat = 2 + leitai_tractor_size(view->hand) / 5;
    for (uint32_t i = 0; i < legal.count; i++) {
        const uint64_t shown = legal.move[i].cards.a;
        if (!shown || lowest_bit(shown) >= LEITAI_SMALL_JOKER) {
            continue;
        }
        const uint64_t suit = UINT64_C(0x1fff) << (lowest_bit(shown) / 13 * 13);
        const unsigned length = leitai_tractor_size(leitai_tractor_only(view->hand, suit));
        if (length > length_to_beat) {
            length_to_beat = length;
            choice = legal.move[i];
        }
    }
    return choice;
}

/* ---- Playing ---- */

static bool unseen_card_beats(const leitai_view *view, unsigned face) {
    const leitai_cards rivals = cards_of_group(view, view->unseen, face_group(view, face));
    for (uint64_t rest = rivals.a; rest; rest &= rest - 1) {
        if (face_height(view, lowest_bit(rest)) > face_height(view, face)) {
            return true;
        }
    }
    return false;
}

/* The cards that are missed least come first: low, unpaired, outside trumps. Points come first when
 * they go to this team, and late when they do not. */
static void price_cards(const leitai_view *view, bool give_points, int cost[LEITAI_FACES]) {
    for (uint64_t rest = view->hand.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        cost[face] = (int)face_height(view, face) +
                     (face_group(view, face) == LEITAI_TRUMPS ? 32 : 0) +
                     (leitai_tractor_count(view->hand, face) == 2 ? 4 : 0) +
                     (give_points ? -3 : 2) * (int)face_points(face);
    }
}

/* The longest tractor of a group, as the rules in force read it. */
static bool find_tractor(const leitai_host *host, const leitai_view *view, unsigned group,
                         leitai_move *lead) {
    const leitai_cards cards = cards_of_group(view, view->hand, group);
    for (unsigned length = (unsigned)__builtin_popcountll(cards.b); length >= 2; length--) {
        for (unsigned from = 0; from + length <= HEIGHTS; from++) {
            *lead = (leitai_move){.cards = pairs_of_faces(run_of_pairs(view, cards, from, length))};
            if (lead->cards.a && host->check(view, lead) == 0 && lead->shape == LEITAI_PAIR) {
                return true;
            }
        }
    }
    return false;
}

/* A tractor; else a side suit's master card or pair; else the highest pair; else a low card. */
static leitai_move lead(const leitai_host *host, const leitai_view *view) {
    leitai_move move = {0};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        if (find_tractor(host, view, group, &move)) {
            return move;
        }
    }
    int cost[LEITAI_FACES] = {0};
    price_cards(view, false, cost);
    for (uint64_t rest = view->hand.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const bool side = face_group(view, face) != LEITAI_TRUMPS;
        if (side && !unseen_card_beats(view, face)) {
            cost[face] = -200;
        } else if (leitai_tractor_count(view->hand, face) == 2) {
            cost[face] = (side ? -100 : -50) - (int)face_height(view, face);
        }
    }
    wish_list wishes = {0};
    wish_for(&wishes, view->hand, cost);
    const uint64_t face = UINT64_C(1) << wishes.face[0];
    return (leitai_move){.cards = leitai_tractor_only(view->hand, face)};
}

/* Plays `wanted` as far as the rules allow, and then the cards of least cost. */
static leitai_move follow_with(const leitai_host *host, const leitai_view *view,
                               leitai_cards wanted, const int cost[LEITAI_FACES]) {
    wish_list wishes = {0};
    wish_for(&wishes, wanted, cost);
    wish_for(&wishes, leitai_tractor_remove(view->hand, wanted), cost);
    return host->complete(view, wishes.face, wishes.count);
}

/* Cards of one group at this height, in the shape of the lead's longest part. */
static leitai_cards shape_at(const leitai_view *view, leitai_cards cards, unsigned height) {
    const unsigned pairs = view->history[view->trick_start].length;
    if (pairs > 0) {
        return pairs_of_faces(run_of_pairs(view, cards, height, pairs));
    }
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        if (face_height(view, lowest_bit(rest)) == height) {
            return leitai_tractor_card(lowest_bit(rest));
        }
    }
    return (leitai_cards){0};
}

/* The lowest or highest play from one group that takes the trick so far. */
static bool find_winner(const leitai_host *host, const leitai_view *view, unsigned group,
                        bool highest, leitai_move *move) {
    const leitai_cards cards = cards_of_group(view, view->hand, group);
    int cost[LEITAI_FACES] = {0};
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        cost[face] = (int)face_height(view, face) - 2 * HEIGHTS;
    }
    for (unsigned step = 0; step < HEIGHTS; step++) {
        const leitai_cards wanted = shape_at(view, cards, highest ? HEIGHTS - 1 - step : step);
        if (wanted.a) {
            *move = follow_with(host, view, wanted, cost);
            if (host->wins(view, move)) {
                return true;
            }
        }
    }
    return false;
}

static unsigned trick_points(const leitai_view *view) {
    unsigned points = 0;
    for (unsigned i = view->trick_start; i < view->history_len; i++) {
        points += leitai_tractor_points(view->history[i].cards);
    }
    return points;
}

/* The partner is winning, and with more than a small single unless nobody is left to play. */
static bool partner_holds_trick(const leitai_view *view, unsigned led_group, bool last) {
    const leitai_cards best = view->history[view->to_beat].cards;
    const unsigned face = lowest_bit(best.a);
    return view->winner == (view->seat ^ 2) &&
           (last || leitai_tractor_size(best) > 1 || face_group(view, face) != led_group ||
            !unseen_card_beats(view, face));
}

static leitai_move follow(const leitai_host *host, const leitai_view *view) {
    const unsigned group = face_group(view, lowest_bit(view->history[view->trick_start].cards.a));
    const bool last = (view->seat + 1) % 4 == view->leader;
    const bool partner_wins = partner_holds_trick(view, group, last);
    const bool at_stake = trick_points(view) > 0;
    leitai_move move = {0};
    if (!partner_wins && cards_of_group(view, view->hand, group).a) {
        const bool highest = !last && (at_stake || group != LEITAI_TRUMPS);
        if (find_winner(host, view, group, highest, &move)) {
            return move;
        }
    } else if (!partner_wins && at_stake && find_winner(host, view, LEITAI_TRUMPS, false, &move)) {
        return move;
    }
    int cost[LEITAI_FACES] = {0};
    price_cards(view, partner_wins, cost);
    return follow_with(host, view, (leitai_cards){0}, cost);
}

leitai_move builtin_tractor(const leitai_host *host, const leitai_view *view, builtin_style style) {
    if (view->phase == LEITAI_DECLARE) {
        return declare(host, view);
    }
    if (view->phase == LEITAI_BURY) {
        return builtin_tractor_bury(host, view, style.bury);
    }
    return view->leader == view->seat ? lead(host, view) : follow(host, view);
}
