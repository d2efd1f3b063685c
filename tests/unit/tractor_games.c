/* Random games under random options, played in step with the slow oracle. */
#include "bots/builtin/builtin.h"
#include "engine/random.h"
#include "engine/tractor/moves.h"
#include "tests/oracle/tractor_round.h"
#include "tests/support/tractor_table.h"

#include <string.h>

enum { GAMES = 2000, ROUNDS_OF_A_MATCH = 2 };

static const game_ops *const game = &tractor_game;
static const leitai_host *const host = &tractor_game.helpers;
static test_table table;

static bool slow_allows(const slow_round *slow, leitai_cards cards) {
    const pile move = pile_of(cards);
    return well_formed(cards) && slow_is_legal(slow, &move);
}

static void check_cards(const leitai_view *view, const slow_round *slow) {
    const bool deals = slow->seat == slow->dealer;
    pile unseen = pile_of(WHOLE_PACK);
    pile_add(&unseen, &slow->hands[slow->seat], -1);
    pile_add(&unseen, &slow->kitty, deals && slow->phase == LEITAI_PLAY ? -1 : 0);
    for (int seat = 0; seat < SEATS; seat++) {
        pile_add(&unseen, &slow->played[seat], -1);
        assert_true(same_cards(view->played[seat], pile_cards(&slow->played[seat])));
        assert_int_equal(view->cards_left[seat], pile_size(&slow->hands[seat]));
    }
    assert_true(same_cards(view->hand, pile_cards(&slow->hands[slow->seat])));
    assert_true(same_cards(view->unseen, pile_cards(&unseen)));
    assert_true(same_cards(view->kitty, deals ? pile_cards(&slow->kitty) : NO_CARDS));
}

static void check_view(const leitai_view *view, const slow_round *slow) {
    assert_int_equal(view->phase, slow->phase);
    assert_int_equal(view->seat, slow->seat);
    assert_int_equal(view->dealer, slow->dealer);
    assert_int_equal(view->trump, slow->order.trump);
    assert_int_equal(view->flipped, slow->flipped);
    assert_int_equal(view->points, slow->points);
    assert_int_equal(view->leader, slow->phase == LEITAI_PLAY ? slow->leader : LEITAI_NONE);
    assert_int_equal(view->history_len - view->trick_start, slow->plays);
    if (slow->plays) {
        const int best = slow_trick_winner(&slow->order, slow->trick, slow->plays);
        assert_int_equal(view->winner, (slow->leader + best) % SEATS);
        assert_int_equal(view->to_beat, view->trick_start + best);
    } else {
        assert_int_equal(view->winner, LEITAI_NONE);
        assert_int_equal(view->to_beat, view->history_len);
    }
}

static void check_lead_shape(const leitai_move *lead, const slow_round *slow) {
    const pile cards = pile_of(lead->cards);
    pile_part parts[LEITAI_FACES];
    const int count = slow_split(&slow->order, &cards, parts);
    int top = 0;
    for (int i = 0; i < count && parts[i].size == parts[0].size; i++) {
        top = parts[i].top > top ? parts[i].top : top;
    }
    const int one_part = parts[0].size == 1 ? LEITAI_SINGLE : LEITAI_PAIR;
    assert_int_equal(lead->shape, count > 1 ? LEITAI_THROW : one_part);
    assert_int_equal(lead->length, parts[0].size / 2);
    assert_int_equal(lead->rank, top);
}

static void check_list(const leitai_view *view, const slow_round *slow) {
    const leitai_moves listed = host->moves(view);
    const bool leading = view->phase == LEITAI_PLAY && !slow->plays;
    assert_in_range(listed.count, 1, MAX_LISTED);
    for (uint32_t i = 0; i < listed.count; i++) {
        leitai_move checked = {.cards = listed.move[i].cards};
        assert_true(slow_allows(slow, checked.cards));
        assert_int_equal(host->check(view, &checked), 0);
        assert_memory_equal(&checked, &listed.move[i], sizeof checked);
        if (leading) {
            check_lead_shape(&checked, slow);
        }
        for (uint32_t j = 0; j < i; j++) {
            assert_false(same_cards(listed.move[j].cards, checked.cards));
        }
    }
    const int legal = slow_count_moves(slow, (int)listed.count + 1);
    assert_int_equal(listed.complete, legal == (int)listed.count);
    if (!listed.complete && slow->plays) {
        assert_true(slow_count_moves(slow, ALL_FOLLOWS_LIMIT + 1) > ALL_FOLLOWS_LIMIT);
    }
    leitai_move only;
    assert_int_equal(game->only_move(&table.state, &only), legal == 1);
    if (legal == 1) {
        assert_memory_equal(&only, listed.move, sizeof only);
    }
}

/* Mostly near misses: the right number of held cards, often of the right group. */
static leitai_cards wild_cards(const leitai_view *view, uint64_t *rng) {
    const leitai_cards lead = is_to_lead(view) ? NO_CARDS : view->history[view->trick_start].cards;
    const unsigned size = lead.a ? card_count(lead) : random_below(rng, 3);
    const card_order order = table_order(view);
    const uint64_t group = lead.a ? group_of(&order, lead.a) : order.trumps;
    switch (random_below(rng, 8)) {
    case 0: {
        const uint64_t bits = random_next(rng);
        return (leitai_cards){bits & view->hand.a, UINT64_C(1) << random_below(rng, 64)};
    }
    case 1:
        return (leitai_cards){UINT64_C(1) << random_below(rng, 64), 0};
    case 2:
        return some_cards(view->hand, size + random_below(rng, 9), rng);
    case 3:
        return some_cards(view->hand, size, rng);
    default:
        return some_cards(leitai_tractor_only(view->hand, group), size, rng);
    }
}

static void check_verdict(const leitai_view *view, const slow_round *slow, uint64_t *rng) {
    leitai_move move = {.cards = wild_cards(view, rng), .seat = 9, .shape = LEITAI_THROW};
    const bool legal = slow_allows(slow, move.cards);
    char why[LEITAI_TEXT_SIZE];
    assert_int_equal(host->explain(view, &move, why)[0] == '\0', legal);
    assert_int_equal(host->check(view, &move) == 0, legal);
    if (!legal) {
        const tractor_state before = table.state;
        assert_int_not_equal(game->play(&table.state, &move), 0);
        assert_int_equal(memcmp((const char *)&before, (const char *)&table.state, sizeof before),
                         0);
    }
}

/* A wish is granted exactly if some legal play holds it along with the earlier ones granted. */
static void check_complete(const leitai_view *view, uint64_t *rng) {
    uint8_t faces[12];
    for (size_t i = 0; i < sizeof faces; i++) {
        faces[i] = (uint8_t)first_bit(some_cards(view->hand, 1, rng).a);
    }
    const leitai_moves listed = host->moves(view);
    leitai_cards granted = NO_CARDS;
    for (size_t i = 0; listed.complete && i < sizeof faces; i++) {
        const leitai_cards more = leitai_tractor_add(granted, leitai_tractor_card(faces[i]));
        for (uint32_t j = 0; j < listed.count; j++) {
            granted = holds(listed.move[j].cards, more) ? more : granted;
        }
    }
    assert_true(holds(host->complete(view, faces, sizeof faces).cards, granted));
}

static void play_turn(slow_round *slow, bool shy, uint64_t *rng) {
    const leitai_view view = table_view(&table);
    check_view(&view, slow);
    if (random_below(rng, view.phase == LEITAI_DECLARE ? 40 : 5) == 0) {
        check_cards(&view, slow);
        check_list(&view, slow);
    }
    check_verdict(&view, slow, rng);
    const leitai_move move = table_random_move(&view, shy, rng);
    const pile cards = pile_of(move.cards);
    assert_true(slow_is_legal(slow, &cards));
    if (slow->plays) {
        check_complete(&view, rng);
        slow->trick[slow->plays] = cards;
        assert_int_equal(host->wins(&view, &move),
                         slow_trick_winner(&slow->order, slow->trick, slow->plays + 1) ==
                             slow->plays);
    }
    assert_int_equal(game->play(&table.state, &move), 0);
    slow_play(slow, &cards);
}

static void play_round(uint64_t *rng) {
    const leitai_view view = table_view(&table);
    const bool shy = random_below(rng, table.rules.nobody_declares ? 30 : 8) == 0;
    slow_round slow;
    slow_start(&slow, &table.rules, &table.cards, table.state.deal, view.round, view.dealer,
               view.level);
    while (slow.phase) {
        assert_int_equal(game->to_act(&table.state), slow.seat);
        play_turn(&slow, shy, rng);
    }
    const leitai_sim *sim = (const leitai_sim *)&table.state;
    assert_true(game->to_act(&table.state) < 0);
    assert_int_equal(slow.trick_points[0] + slow.trick_points[1] + pile_points(&slow.kitty), 200);
    assert_int_equal(host->sim_points(sim), slow.points);
    assert_int_equal(host->sim_score(sim, (uint32_t)slow.dealer), slow_score(slow.points));
    assert_true(same_cards(table.state.table.unseen, pile_cards(&slow.kitty)));
}

static void the_engine_agrees_with_the_oracle(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        uint64_t rng = ~seed;
        table_at_random(&table, seed);
        play_round(&rng);
        for (int round = 1; table.rules.match && round < ROUNDS_OF_A_MATCH; round++) {
            game->next_round(&table.state);
            play_round(&rng);
        }
    }
}

/* Plays the game out, and returns how many moves were asked for. */
static unsigned play_out(leitai_move (*choose)(const leitai_view *, uint64_t *), uint64_t rng) {
    unsigned asked = 0;
    for (int seat; (seat = game->skip_forced(&table.state, 0)) != GAME_OVER;) {
        if (seat == ROUND_OVER) {
            game->next_round(&table.state);
            continue;
        }
        assert_false(game->only_move(&table.state, &(leitai_move){0}));
        const leitai_view view = table_view(&table);
        const leitai_move move = choose(&view, &rng);
        assert_int_equal(game->play(&table.state, &move), 0);
        asked++;
    }
    assert_int_not_equal(game->outcome(&table.state).score, 0);
    return asked;
}

static leitai_move listed_move(const leitai_view *view, uint64_t *rng) {
    const leitai_moves listed = host->moves(view);
    return listed.move[random_below(rng, listed.count)];
}

/* Plays seats 0 and 2, against opponents who make any legal move. */
static leitai_move builtin_or_random(const leitai_view *view, uint64_t *rng) {
    const builtin_style style = {.bury = (builtin_bury)random_below(rng, 3)};
    return view->seat % 2 ? table_random_move(view, false, rng) : builtin_move(host, view, style);
}

static void builtin_never_faults_and_every_match_ends(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        table_at_random(&table, GAMES + seed);
        assert_true(play_out(builtin_or_random, seed) > 0);
    }
}

static void random_defenders_hold_about_22_percent(void **unused) {
    (void)unused;
    const leitai_rules rules = tractor_rules("{}");
    unsigned held = 0;
    unsigned failed_throws = 0;
    for (uint64_t deal = 0; deal < 10000; deal++) {
        table_shuffle(&table, rules, 1, deal);
        play_out(listed_move, deal);
        held += table.state.round_score > 0;
        failed_throws += table.state.failed_throws;
    }
    assert_in_range(held, 2000, 2450);
    assert_in_range(failed_throws, 10000, 50000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_engine_agrees_with_the_oracle),
                                       cmocka_unit_test(builtin_never_faults_and_every_match_ends),
                                       cmocka_unit_test(random_defenders_hold_about_22_percent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
