/* What views hide, and the simulations that are dealt from them. */
#include "engine/random.h"
#include "tests/support/tractor_table.h"

#include <string.h>

enum { GAMES = 2000 };

static const game_ops *const game = &tractor_game;
static const leitai_host *const host = &tractor_game.helpers;
static test_table table;

static void assert_same_view(const leitai_view *x, leitai_view y) {
    assert_int_equal(x->history_len, y.history_len);
    assert_int_equal(memcmp(x->history, y.history, x->history_len * sizeof *x->history), 0);
    y.history = x->history;
    y.rules = x->rules;
    assert_int_equal(memcmp(x, &y, sizeof y), 0);
}

static leitai_view view_of_sim(const tractor_state *sim) {
    leitai_view view;
    memset(&view, 0xa5, sizeof view);
    view.size = sizeof view;
    assert_true(host->sim_view((const leitai_sim *)sim, &view));
    return view;
}

/* Plays a random table to a random point of its first round, and returns the moves. */
static unsigned play_a_while(uint64_t seed, leitai_move *moves, uint64_t *rng) {
    table_at_random(&table, seed);
    table.rules.nobody_declares = LEITAI_UNDECLARED_FLIP;
    const bool shy = random_below(rng, 4) == 0;
    const unsigned steps =
        random_below(rng, 4) ? 98 + random_below(rng, 70) : random_below(rng, 104);
    unsigned count = 0;
    for (; count < steps; count++) {
        const tractor_state before = table.state;
        const leitai_view view = table_view(&table);
        moves[count] = table_random_move(&view, shy, rng);
        assert_int_equal(game->play(&table.state, &moves[count]), 0);
        if (game->to_act(&table.state) < 0) {
            table.state = before;
            break;
        }
    }
    return count;
}

/* Two packs that differ in cards hidden from a seat give it the same view, as long as the same
 * moves were open to everyone and turned out the same. Who could have declared may differ. */
static void swapping_hidden_cards_changes_no_view(void **unused) {
    (void)unused;
    static test_table other;
    unsigned compared = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        uint64_t rng = seed;
        leitai_move moves[200];
        const unsigned count = play_a_while(seed, moves, &rng);
        const leitai_view view = table_view(&table);
        const unsigned place = view.seat + SEATS - table.state.first_seat;
        const unsigned x = random_below(&rng, HAND_SIZE) * SEATS + (place + 1 + seed % 3) % SEATS;
        const unsigned y =
            random_below(&rng, HAND_SIZE) * SEATS + (place + 1 + (seed + 1) % 3) % SEATS;
        other = table;
        other.stacked = true;
        memcpy(other.pack, table.state.pack, PACK_SIZE);
        other.pack[x] = table.state.pack[y];
        other.pack[y] = table.state.pack[x];
        game->start(&other.state, &other.rules, &other.cards, table.state.deal);
        bool same_play = true;
        for (unsigned i = 0; i < count && same_play; i++) {
            same_play = game->play(&other.state, &moves[i]) == 0;
        }
        for (unsigned i = 0; i < view.history_len && same_play; i++) {
            same_play = same_cards(view.history[i].cards, other.state.history[i].cards);
        }
        if (same_play && other.state.failed_throws == table.state.failed_throws &&
            other.state.penalty == table.state.penalty) {
            assert_same_view(&view, table_view(&other));
            compared++;
        }
    }
    assert_true(compared > GAMES / 3);
}

/* Takes the sim's hands back to the first lead, and plays the view's history from there. */
static void assert_play_could_have_happened(const tractor_state *sim, const leitai_view *view) {
    leitai_view first = {.size = sizeof first,
                         .phase = LEITAI_PLAY,
                         .seat = view->dealer,
                         .dealer = view->dealer,
                         .leader = view->dealer,
                         .cards_left = {HAND_SIZE, HAND_SIZE, HAND_SIZE, HAND_SIZE},
                         .trump = view->trump,
                         .level = view->level,
                         .rules = view->rules,
                         .unseen = WHOLE_PACK};
    leitai_cards hands[SEATS];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        hands[seat] = leitai_tractor_add(sim->hands[seat], view->played[seat]);
    }
    tractor_state replay;
    assert_int_equal(host->sim_set((leitai_sim *)&replay, &first, hands), 0);
    for (unsigned i = 0; i < view->history_len; i++) {
        if (view->history[i].phase == LEITAI_PLAY) {
            assert_int_equal(host->sim_play((leitai_sim *)&replay, &view->history[i]), 0);
            i += view->history[i].flags & LEITAI_THROW_FAILED ? 1 : 0;
            assert_memory_equal(&replay.history[replay.table.history_len - 1], &view->history[i],
                                sizeof(leitai_move));
        }
    }
}

static void assert_shown_cards_are_in_place(const tractor_state *sim, const leitai_view *view) {
    leitai_cards had[SEATS];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        had[seat] =
            leitai_tractor_add(host->sim_hand((const leitai_sim *)sim, seat), view->played[seat]);
        assert_int_equal(card_count(sim->hands[seat]), view->cards_left[seat]);
        if (seat == view->dealer && view->phase == LEITAI_PLAY) {
            had[seat] = leitai_tractor_add(had[seat], sim->kitty);
        }
    }
    for (unsigned i = 0; i < view->history_len; i++) {
        assert_true(holds(had[view->history[i].seat], view->history[i].cards));
    }
    if (view->flipped != LEITAI_NONE) {
        assert_true(holds(had[view->dealer], leitai_tractor_card(view->flipped)));
    }
}

static void play_sim_out(tractor_state *sim, uint64_t *rng) {
    leitai_view view = {.size = sizeof view};
    while (host->sim_view((const leitai_sim *)sim, &view)) {
        const leitai_move move = table_random_move(&view, false, rng);
        assert_int_equal(host->sim_play((leitai_sim *)sim, &move), 0);
    }
    assert_int_equal(card_count(sim->kitty), KITTY_SIZE);
    assert_true(same_cards(sim->table.unseen, sim->kitty));
}

static void a_sim_fits_all_that_the_view_shows(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        uint64_t rng = seed;
        leitai_move moves[200];
        play_a_while(seed, moves, &rng);
        const leitai_view view = table_view(&table);
        tractor_state sim;
        for (int sample = 0; sample < 5; sample++) {
            host->sim_deal((leitai_sim *)&sim, &view, &rng);
            assert_same_view(&view, view_of_sim(&sim));
            assert_shown_cards_are_in_place(&sim, &view);
            if (view.phase == LEITAI_PLAY) {
                assert_play_could_have_happened(&sim, &view);
            }
        }
        play_sim_out(&sim, &rng);
    }
}

static void a_sim_of_the_real_hands_plays_as_the_game_does(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        uint64_t rng = seed;
        leitai_move moves[200];
        play_a_while(seed, moves, &rng);
        leitai_view view = table_view(&table);
        tractor_state state;
        leitai_sim *sim = (leitai_sim *)&state;
        const leitai_cards *real = table.state.hands;
        leitai_cards wrong[SEATS] = {real[0], real[1], real[2], real[3]};
        wrong[view.seat] = NO_CARDS;
        assert_int_not_equal(host->sim_set(sim, &view, wrong), 0);
        wrong[view.seat].a = face_bit(LEITAI_FACES) | (view.hand.a & (view.hand.a - 1));
        wrong[view.seat].b = view.hand.b;
        assert_int_not_equal(host->sim_set(sim, &view, wrong), 0);
        assert_int_equal(host->sim_set(sim, &view, real), 0);
        while (view.phase != LEITAI_DECLARE && game->to_act(&table.state) >= 0) {
            view = table_view(&table);
            assert_same_view(&view, view_of_sim(&state));
            const leitai_move move = table_random_move(&view, false, &rng);
            assert_int_equal(host->sim_play(sim, &move), game->play(&table.state, &move));
        }
        assert_int_equal(host->sim_points(sim), attackers_points(&table.state));
    }
}

static void unseen_cards_are_dealt_evenly(void **unused) {
    (void)unused;
    table_stack(&table, "{}", 0, "S2 S3 RJ", "S4 S4 S5 S5 S6 S6 S7 S7");
    table_play(&table, "S2");
    table_pass(&table, 1000);
    table_play(&table, "S4 S4 S5 S5 S6 S6 S7 S7,S2");
    const leitai_view view = table_view(&table);
    unsigned copies[SEATS] = {0};
    uint64_t rng = 1;
    for (int sample = 0; sample < 8200; sample++) {
        tractor_state sim;
        host->sim_deal((leitai_sim *)&sim, &view, &rng);
        for (unsigned seat = 0; seat < SEATS; seat++) {
            const leitai_cards cards = seat == view.seat ? sim.kitty : sim.hands[seat];
            copies[seat] += leitai_tractor_count(cards, RANK_6);
        }
    }
    /* Two copies over 82 places, of which the dealer has 24 and the kitty 8. */
    assert_in_range(copies[0], 4600, 5000);
    assert_in_range(copies[1], 1480, 1720);
    assert_in_range(copies[2], 4800, 5200);
}

static void an_older_bot_gets_a_shorter_view(void **unused) {
    (void)unused;
    table_shuffle(&table, tractor_rules("{}"), 1, 1);
    leitai_view view = {.size = offsetof(leitai_view, unseen)};
    assert_true(host->sim_view((const leitai_sim *)&table.state, &view));
    assert_int_equal(view.size, offsetof(leitai_view, unseen));
    assert_int_equal(card_count(view.hand), 1);
    assert_int_equal(view.unseen.a, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapping_hidden_cards_changes_no_view),
        cmocka_unit_test(a_sim_fits_all_that_the_view_shows),
        cmocka_unit_test(a_sim_of_the_real_hands_plays_as_the_game_does),
        cmocka_unit_test(unseen_cards_are_dealt_evenly),
        cmocka_unit_test(an_older_bot_gets_a_shorter_view)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
