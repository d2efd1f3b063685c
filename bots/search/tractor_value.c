/* Each group is one part of the network's input, and the side suits share their weights. Seats
 * count from the leader. Changing any input calls for training again. */
#include "tractor_value.h"

#include "../planner/tractor_table.h"

enum { HEIGHTS = 16, LENGTHS = 17, PLACES = 12, PAIR_PLACES = 5 };

/* A holding's inputs. A card's place is how many heights above it are still in play. */
enum {
    LENGTH = 0,
    CARDS_AT = LENGTH + LENGTHS,
    POINTS_AT = CARDS_AT + PLACES,
    PAIR_AT = POINTS_AT + PLACES,
    PAIR_AMONG_PAIRS = PAIR_AT + PLACES,
    TRACTOR_LINKS = PAIR_AMONG_PAIRS + PAIR_PLACES,
    TOTAL_LENGTH,
    HOLDING_END
};
_Static_assert((int)HOLDING_END == (int)VALUE_HOLDING_INPUTS, "count the inputs");

/* The context's inputs. */
enum {
    DEALER = 0,
    HAND_SIZE = DEALER + 4,
    KITTY = HAND_SIZE + 26,
    TRUMP_LENGTH = KITTY + 2,
    TRUMP_VOID = TRUMP_LENGTH + 4,
    TRUMP_PAIRS = TRUMP_VOID + 4,
    HAND_POINTS = TRUMP_PAIRS + 4,
    CONTEXT_END = HAND_POINTS + 4
};
_Static_assert((int)CONTEXT_END == (int)VALUE_CONTEXT_INPUTS, "count the inputs");

static unsigned at_most(unsigned value, unsigned limit) {
    return value < limit ? value : limit;
}

static unsigned heights_of(const leitai_view *view, uint64_t faces) {
    unsigned heights = 0;
    for (; faces; faces &= faces - 1) {
        heights |= 1u << face_height(view, lowest_bit(faces));
    }
    return heights;
}

/* The heights at which any seat has a card of the group, and a pair. */
typedef struct group_heights {
    unsigned cards, pairs;
} group_heights;

static void describe_holding(const leitai_view *view, leitai_cards cards, group_heights in_play,
                             unsigned first, net_inputs *inputs) {
    const unsigned length = leitai_tractor_size(cards);
    const unsigned pairs = heights_of(view, cards.b);
    net_set(inputs, first + LENGTH + at_most(length, LENGTHS - 1), 1);
    net_set(inputs, first + TOTAL_LENGTH, (float)length / 4);
    if (pairs & pairs >> 1) {
        net_set(inputs, first + TRACTOR_LINKS, (float)count_faces(pairs & pairs >> 1));
    }
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned above = face_height(view, face) + 1;
        const unsigned place = at_most(count_faces(in_play.cards >> above), PLACES - 1);
        const unsigned copies = leitai_tractor_count(cards, face);
        net_set(inputs, first + (copies == 2 ? PAIR_AT : CARDS_AT) + place, 1);
        if (face_points(face) > 0) {
            net_set(inputs, first + POINTS_AT + place, (float)(copies * face_points(face)) / 10);
        }
        if (copies == 2) {
            const unsigned better = count_faces(in_play.pairs >> above);
            net_set(inputs, first + PAIR_AMONG_PAIRS + at_most(better, PAIR_PLACES - 1), 1);
        }
    }
}

static void describe_group(const leitai_view *view, const leitai_cards hands[4], unsigned group,
                           value_position *position) {
    const uint64_t faces = leitai_tractor_group_faces(group, view->trump, view->level);
    const group_heights in_play = {
        heights_of(view, faces & (hands[0].a | hands[1].a | hands[2].a | hands[3].a)),
        heights_of(view, faces & (hands[0].b | hands[1].b | hands[2].b | hands[3].b)),
    };
    if (!in_play.cards && group != LEITAI_TRUMPS) {
        return;
    }
    net_inputs *inputs = &position->group[position->groups++];
    inputs->count = 0;
    for (unsigned seat = 0; seat < 4; seat++) {
        const unsigned holding = (group == LEITAI_TRUMPS ? 4 : 0) + seat;
        describe_holding(view, leitai_tractor_only(hands[seat], faces), in_play,
                         VALUE_CONTEXT_INPUTS + holding * VALUE_HOLDING_INPUTS, inputs);
    }
}

void value_describe(const leitai_host *host, const leitai_sim *sim, const leitai_view *view,
                    value_position *position) {
    const bool defends = seat_defends(view, view->seat);
    net_inputs *context = &position->context;
    leitai_cards hands[4];
    unsigned held_points = 0;
    unsigned played_points = 0;
    context->count = 0;
    for (unsigned seat = 0; seat < 4; seat++) {
        hands[seat] = host->sim_hand(sim, (view->seat + seat) % 4);
        const leitai_cards trumps = cards_of_group(view, hands[seat], LEITAI_TRUMPS);
        const unsigned points = leitai_tractor_points(hands[seat]);
        net_set(context, TRUMP_LENGTH + seat, (float)leitai_tractor_size(trumps) / 8);
        net_set(context, TRUMP_VOID + seat, trumps.a ? 0 : 1);
        net_set(context, TRUMP_PAIRS + seat, (float)count_faces(trumps.b) / 2);
        net_set(context, HAND_POINTS + seat, (float)points / 40);
        held_points += points;
        played_points += leitai_tractor_points(view->played[seat]);
    }
    net_set(context, DEALER + (view->dealer + 4u - view->seat) % 4, 1);
    net_set(context, HAND_SIZE + leitai_tractor_size(view->hand), 1);
    net_set(context, KITTY + defends, (float)(200 - held_points - played_points) / 20);

    position->groups = 0;
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        describe_group(view, hands, group, position);
    }
    position->points_left = (float)held_points;
    position->even = (float)view->points + position->points_left / 2;
    position->scale = defends ? -40 : 40;
}

float value_forecast(const float *weights, const value_position *position) {
    net_layer context = {{0}};
    net_layer pool = {{0}};
    float narrow[NET_NARROW];
    net_feed(weights, &position->context, &context);
    for (unsigned i = 0; i < position->groups; i++) {
        net_pool(weights, &context, &position->group[i], &pool);
    }
    return position->even + position->scale * net_output(weights, &pool, narrow);
}
