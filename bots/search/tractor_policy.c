/* The policy's inputs are the planner's facts and some plain counts, each scaled to about 1.
 * Changing any of them calls for training again. */
#include "tractor_policy.h"

#include "../planner/tractor_facts.h"

/* What is the same for every choice. */
typedef struct hand_summary {
    uint64_t masters;
    unsigned first_input;
} hand_summary;

static float flag(bool condition) {
    return condition ? 1 : 0;
}

static float scaled(unsigned count, float unit) {
    return (float)count * (1 / unit);
}

/* How surely a seat can trump one of the side suits that this hand could lead. */
static float trumping_chances(const tractor_table *table, unsigned other) {
    float sum = 0;
    for (unsigned group = 0; group < LEITAI_TRUMPS; group++) {
        sum += table->held[group] > 0 ? table->void_chance[other][group] : 0;
    }
    return sum * (1 - table->void_chance[other][LEITAI_TRUMPS]);
}

static void describe_context(const tractor_table *table, const hand_summary *summary,
                             net_inputs *inputs) {
    const leitai_view *view = table->view;
    const leitai_cards hand = view->hand;
    const leitai_cards lead = table->lead ? table->lead->cards : (leitai_cards){0};
    const uint64_t trumps = table->faces[LEITAI_TRUMPS];
    const uint64_t led = table->lead ? table->faces[table->led_group] : 0;
    const unsigned size = leitai_tractor_size(hand);
    const float values[] = {
        1,
        flag(view->dealer == view->seat),
        flag(view->dealer == other_seat(table, 0)),
        flag(view->dealer == other_seat(table, PARTNER)),
        flag(view->trump == LEITAI_NO_TRUMP),
        scaled(size, 16),
        2 / (float)size,
        view->phase == LEITAI_BURY ? scaled(leitai_tractor_size(view->kitty), 4) : 0,
        table->kitty_points / 20,
        table->kitty_points / 10 / (float)size,
        scaled(leitai_tractor_points(hand), 40),
        scaled(leitai_tractor_points(view->unseen), 100),

        scaled(table->held[LEITAI_TRUMPS], 8),
        (float)table->held[LEITAI_TRUMPS] / (float)size,
        scaled(table->unseen[LEITAI_TRUMPS], 16),
        facts_best_power(table, hand.a & trumps),
        scaled(count_among(hand, summary->masters & trumps), 2),
        scaled(count_among(hand,
                           leitai_tractor_group_faces(LEITAI_TRUMPS, LEITAI_NO_TRUMP, view->level)),
               3),
        scaled(count_faces(hand.b & trumps), 2),
        scaled(count_among(hand, summary->masters & ~trumps), 2),
        scaled(count_faces(hand.b & ~trumps), 2),
        scaled(count_among(hand, ~summary->masters & ~trumps), 8),

        table->void_chance[0][LEITAI_TRUMPS],
        table->void_chance[1][LEITAI_TRUMPS],
        table->void_chance[2][LEITAI_TRUMPS],
        2 * table->share[0][LEITAI_TRUMPS],
        2 * table->share[1][LEITAI_TRUMPS],
        2 * table->share[2][LEITAI_TRUMPS],
        trumping_chances(table, 0),
        trumping_chances(table, 1),
        trumping_chances(table, 2),

        flag(table->played == 1),
        flag(table->played == 2),
        flag(table->played == 3),
        flag(view->winner == other_seat(table, PARTNER)),
        scaled(table->trick_points, 15),
        flag(led == trumps),
        flag(led && !(hand.a & led)),
        scaled(leitai_tractor_size(lead), 3),
        flag(lead.b != 0),
        scaled(points_among(view->unseen, led), 30),
    };
    _Static_assert(sizeof values / sizeof *values == POLICY_CONTEXT_INPUTS, "count the inputs");
    inputs->count = 0;
    net_set_all(inputs, summary->first_input, values, POLICY_CONTEXT_INPUTS);
}

enum { PLAY_INPUTS = 27, SUIT_INPUTS = POLICY_MOVE_INPUTS - PLAY_INPUTS };

static void describe_play(const tractor_table *table, const leitai_move *move, unsigned first,
                          net_inputs *inputs) {
    const cost_facts cost = facts_of_cost(table, move->cards);
    const bool burying = table->view->phase == LEITAI_BURY;
    const trick_facts trick = burying ? (trick_facts){.stands = 1} : facts_of_trick(table, move);
    const unsigned size = leitai_tractor_size(move->cards);
    const unsigned left = leitai_tractor_size(table->view->hand) - size;
    const float values[] = {
        flag(trick.wins),
        trick.ours,
        (2 * trick.ours - 1) * cost.points / 10,
        trick.ours * scaled(table->trick_points, 10),
        2 * (1 - trick.stands),
        trick.threat[0].in_suit,
        trick.threat[1].in_suit,
        trick.threat[2].in_suit,
        trick.threat[0].by_trumping,
        trick.threat[1].by_trumping,
        trick.threat[2].by_trumping,
        scaled(size - 1, 3),
        scaled(count_faces(move->cards.b), 2),
        flag(!table->lead && move->shape == LEITAI_THROW),
        flag(left == 0),
        cost.points / 10,
        cost.trumps / 2,
        cost.height,
        cost.trump_power,
        cost.side_power,
        cost.pair_power,
        cost.pairs_broken,
        cost.tractor_links,
        cost.voids,
        3 * cost.shortening,
        cost.last_guard,
        cost.last_guard * table->kitty_points / 5 / (float)(left + 1),
    };
    _Static_assert(sizeof values / sizeof *values == PLAY_INPUTS, "count the inputs");
    net_set_all(inputs, first, values, PLAY_INPUTS);
}

/* The group of the play's top card, leaving aside cards that merely follow suit out. */
static void describe_suit(const tractor_table *table, const hand_summary *summary,
                          leitai_cards cards, unsigned first, net_inputs *inputs) {
    const leitai_view *view = table->view;
    const uint64_t discards = table->lead ? cards.a & ~table->faces[table->led_group] : 0;
    const unsigned top = table_top_face(table, discards ? discards : cards.a);
    const unsigned group = face_group(view, top);
    const uint64_t suit = table->faces[group];
    const uint64_t above = table_faces_above(table, top);
    const leitai_cards kept = leitai_tractor_only(leitai_tractor_remove(view->hand, cards), suit);
    const unsigned rivals = count_among(view->unseen, above);
    const unsigned losers = count_among(kept, ~summary->masters);
    const float values[] = {
        flag(group == LEITAI_TRUMPS),
        flag(rivals == 0),
        flag(rivals == 1),
        scaled(rivals, 8),
        flag(leitai_tractor_count(view->unseen, top) > 0),
        scaled(count_faces(view->unseen.b & above), 3),
        scaled(points_among(view->unseen, above), 20),
        scaled(count_among(kept, above), 3),
        scaled(leitai_tractor_size(kept), 5),
        scaled(count_faces(kept.b), 2),
        scaled(leitai_tractor_points(kept), 15),
        scaled(count_among(kept, summary->masters), 2),
        facts_best_power(table, kept.a),
        2 / (float)(2 + losers),
        flag(view->phase == LEITAI_BURY &&
             losers + leitai_tractor_size(view->kitty) < TRACTOR_KITTY),
        scaled(table->unseen[group], 12),
        scaled(count_faces(view->unseen.b & suit), 4),
        scaled(points_among(view->unseen, suit), 30),
        table->void_chance[0][group],
        table->void_chance[1][group],
        table->void_chance[2][group],
        flag(table->pairless[other_seat(table, 0)] >> group & 1),
        flag(table->pairless[other_seat(table, 1)] >> group & 1),
        flag(table->pairless[other_seat(table, 2)] >> group & 1),
        scaled(count_among(view->played[view->dealer], suit), 4),
    };
    _Static_assert(sizeof values / sizeof *values == SUIT_INPUTS, "count the inputs");
    net_set_all(inputs, first, values, SUIT_INPUTS);
}

static hand_summary summarise(const tractor_table *table) {
    const unsigned copy = table->view->phase == LEITAI_BURY ? 2 : table->lead != NULL;
    hand_summary summary = {.first_input = copy * (POLICY_CONTEXT_INPUTS + POLICY_MOVE_INPUTS)};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        summary.masters |= facts_masters(table, group);
    }
    return summary;
}

void policy_rank(const float *weights, const tractor_table *table, policy_ranking *ranking) {
    choices_list(table, LIKELY_THROWS, &ranking->choices);
    ranking->best = 0;
    ranking->score[0] = 0;
    if (ranking->choices.count == 1) {
        return;
    }
    const hand_summary summary = summarise(table);
    const unsigned first = summary.first_input + POLICY_CONTEXT_INPUTS;
    net_layer context = {{0}};
    describe_context(table, &summary, &ranking->context);
    net_feed(weights, &ranking->context, &context);
    for (unsigned i = 0; i < ranking->choices.count; i++) {
        const leitai_move *move = &ranking->choices.move[i];
        net_inputs *inputs = &ranking->move[i];
        inputs->count = 0;
        describe_play(table, move, first, inputs);
        describe_suit(table, &summary, move->cards, first + PLAY_INPUTS, inputs);

        net_layer pool = {{0}};
        float narrow[NET_NARROW];
        net_pool(weights, &context, inputs, &pool);
        ranking->score[i] = net_output(weights, &pool, narrow);
        ranking->best = ranking->score[i] > ranking->score[ranking->best] ? i : ranking->best;
    }
}
