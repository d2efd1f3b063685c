/* Every legal move gets a cost: that of the hand it leaves, and then what the table calls for.
 *
 * The numbers were tuned in self-play. The Elo beside a heuristic is what the bot loses without it,
 * against its whole self, give or take 3. */
#include "doudizhu.h"

#include "doudizhu_plan.h"

/* Costs here are finer than a plan's. */
enum { STEP = 4, TURN = STEP * DZ_TURN, DECISIVE = 100 * TURN };

typedef struct situation {
    const leitai_view *view;
    const leitai_move *last; /* NULL when leading */
    dz_plan now;
    dz_threat threat;
    unsigned fewest;       /* cards in the shortest opposing hand */
    unsigned partner_left; /* 0 for the landlord */
    bool partner_is_next, landlord_is_next;
} situation;

static situation size_up(const leitai_view *view) {
    situation at = {.view = view,
                    .last = dz_to_beat(view),
                    .now = dz_plan_hand(view->hand.a),
                    .threat = {view->unseen.a, 0},
                    .fewest = DZ_MAX_HAND};
    for (unsigned ahead = 1; ahead < DZ_SEATS; ahead++) {
        const unsigned seat = (view->seat + ahead) % DZ_SEATS;
        const unsigned left = view->cards_left[seat];
        if (dz_same_side(view, seat)) {
            at.partner_left = left;
            at.partner_is_next = ahead == 1;
            at.landlord_is_next = ahead == 2;
        } else {
            at.fewest = left < at.fewest ? left : at.fewest;
            at.threat.most = left > at.threat.most ? left : at.threat.most;
        }
    }
    return at;
}

/* Counting cards: whether only a bomb can take this move. 27 Elo. */
static bool is_master(const situation *at, const leitai_move *move) {
    return dz_is_bomb(move) || !dz_answers(move, at->threat);
}

/* A master keeps the lead, so it wins if at most one of the later moves can be beaten. 40 Elo. */
static int running_out(const situation *at, const leitai_move *move, const dz_plan *after) {
    return is_master(at, move) && dz_weakness_of(after, at->threat).all <= 1 ? -DECISIVE : 0;
}

/* An opponent could go out on a move of its hand's size; less likely on a high one. 4 Elo. */
static int blocking(const situation *at, const leitai_move *move) {
    if (at->fewest > 2 || at->fewest != dz_size(move->cards.a) || is_master(at, move)) {
        return 0;
    }
    const int higher_ranks = (int)dz_size(dz_answers(move, at->threat));
    return at->fewest == 1 ? 5 * TURN + 24 * higher_ranks : TURN + higher_ranks;
}

/* A partner who plays next may go out on a low move of its hand's size. Under 1 Elo. */
static int feeding(const situation *at, const leitai_move *move) {
    if (!at->partner_is_next || at->partner_left > 2 ||
        at->partner_left != dz_size(move->cards.a) || is_master(at, move)) {
        return 0;
    }
    return at->partner_left == 1 ? 4 * TURN * (move->rank - DZ_RANKS) : -TURN / 2;
}

/* Just before the landlord, a card near the queen denies it a cheap discard. 3 Elo. */
static int guarding(const situation *at, const leitai_move *move) {
    const int shortfall = DZ_KING - 1 - move->rank;
    const bool small = move->shape <= LEITAI_PAIR && move->length == 1 && shortfall > 0;
    return at->landlord_is_next && small ? STEP * shortfall : 0;
}

/* Low moves have no other way out of the hand, and long ones are seldom answered. 4 Elo. */
static int shedding(const leitai_move *move) {
    const unsigned size = dz_size(move->cards.a);
    return 2 * move->rank - (int)(size < 5 ? size : 5);
}

/* A trick is worth more as the opponent's hand or its own runs short. 15 Elo. */
static int urgency(const situation *at, const dz_plan *after) {
    const unsigned left = at->view->cards_left[at->last->seat];
    return (left <= 2 ? 112 : left <= 5 ? 48 : left <= 10 ? 12 : 0) + (after->turns <= 2 ? 20 : 0);
}

/* Taking a trick from an opponent is worth about a turn; less to the landlord, who has two hands to
 * outlast, and less with a bomb, which will keep. Any answer blocks better than a pass. */
static int contesting(const situation *at, const leitai_move *move, const dz_plan *after) {
    const int worth = TURN - (at->partner_left ? 0 : 10) - (dz_is_bomb(move) ? 20 : 0);
    return blocking(at, move) - blocking(at, at->last) - worth - urgency(at, after);
}

/* A partner's move stands, above all a long one or one from a hand that is nearly out, unless a low
 * card can be shed on it or the landlord would profit by it. 50 Elo. */
static int overtaking(const situation *at, const leitai_move *move) {
    const int reluctance =
        STEP + (at->partner_left <= 3 ? 40 : 0) + (dz_size(move->cards.a) > 2 ? 24 : 0);
    if (!at->landlord_is_next) {
        return reluctance;
    }
    return reluctance + blocking(at, move) - blocking(at, at->last) - guarding(at, at->last);
}

static int cost_of(const situation *at, const leitai_move *move) {
    if (move->cards.a == 0) {
        return STEP * at->now.cost;
    }
    const dz_plan after = dz_plan_hand(at->now.hand - move->cards.a);
    if (after.hand == 0) {
        return -8 * DECISIVE;
    }
    const int cost = STEP * after.cost + running_out(at, move, &after) + guarding(at, move);
    if (!at->last) {
        return cost + shedding(move) + feeding(at, move) + blocking(at, move);
    }
    return cost + (dz_same_side(at->view, at->last->seat) ? overtaking(at, move)
                                                          : contesting(at, move, &after));
}

/* The cheaper the hand, the higher the bid. Each seat that has spoken counts for the hand, as most
 * pass, and each point that they bid counts against it. */
static leitai_move bid(const leitai_view *view) {
    const int cost = dz_plan_hand(view->hand.a).cost + 4 * (view->points - view->seat);
    const int wanted = (cost <= 20) + (cost <= 12) + (cost <= 4);
    return (leitai_move){.bid = (uint8_t)(wanted > view->points ? wanted : 0)};
}

leitai_move planner_doudizhu(const leitai_host *host, const leitai_view *view) {
    if (view->phase == LEITAI_BID) {
        return bid(view);
    }
    const situation at = size_up(view);
    const leitai_moves legal = host->moves(view);
    const leitai_move *best = legal.move;
    int lowest = INT32_MAX;
    for (const leitai_move *move = legal.move; move < legal.move + legal.count; move++) {
        const int cost = cost_of(&at, move);
        if (cost < lowest) {
            lowest = cost;
            best = move;
        }
    }
    return *best;
}
