/* What must hold at every turn, under random options and among partly random players. */
#include "bots/builtin/builtin.h"
#include "bots/planner/tractor.h"
#include "bots/planner/tractor_choices.h"
#include "bots/search/tractor/guess.h"
#include "bots/search/tractor/policy.h"
#include "bots/search/tractor/search.h"
#include "bots/search/tractor/shapes.h"
#include "bots/search/tractor/stakes.h"
#include "bots/search/trained.h"
#include "engine/random.h"
#include "tests/support/net_inputs.h"
#include "tests/support/tractor_table.h"

#define HOST (&tractor_game.helpers)

typedef void (*turn_check)(const tractor_state *game, const leitai_view *view, uint64_t *rng);

/* The first round of each game. */
static void for_each_turn(unsigned games, turn_check check) {
    for (uint64_t seed = 0; seed < games; seed++) {
        test_table table;
        uint64_t rng = seed;
        table_at_random(&table, seed);
        while (tractor_game.skip_forced(&table.state, 0) >= 0) {
            const leitai_view view = table_view(&table);
            check(&table.state, &view, &rng);
            const leitai_move move = random_below(&rng, 2) ? planner_tractor(HOST, &view)
                                                           : table_random_move(&view, false, &rng);
            assert_int_equal(tractor_game.play(&table.state, &move), 0);
        }
    }
}

static void assert_legal(const leitai_view *view, leitai_move move) {
    char why[LEITAI_TEXT_SIZE];
    assert_string_equal(HOST->explain(view, &move, why), "");
}

static void check_builtin(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game;
    const builtin_style style = {.bury = (builtin_bury)random_below(rng, 3)};
    assert_legal(view, builtin_tractor(HOST, view, style));
}

static void builtin_is_always_legal(void **state) {
    (void)state;
    for_each_turn(600, check_builtin);
}

/* A seat's sight, with all that it points to. */
typedef struct seated {
    round_setting setting;
    round_tells tells;
    seat_sight sight;
} seated;

static const seat_sight *sit(seated *seat, const leitai_view *view) {
    *seat = (seated){.setting = setting_of(HOST, trained_mind(LEITAI_TRACTOR), view),
                     .sight = {.setting = &seat->setting, .tells = &seat->tells}};
    tells_update(&seat->tells, &seat->setting, view);
    table_read(&seat->sight.table, HOST, view);
    return &seat->sight;
}

static void check_choices(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game, (void)rng;
    if (view->phase != LEITAI_PLAY) {
        return;
    }
    seated seat;
    policy_ranking ranking;
    policy_rank(sit(&seat, view), &ranking);
    policy_widen(&seat.sight, &ranking);
    assert_true(ranking.choices.count > 0);
    for (unsigned i = 0; i < ranking.choices.count; i++) {
        assert_legal(view, ranking.choices.move[i]);
    }
}

static void every_choice_is_legal(void **state) {
    (void)state;
    for_each_turn(250, check_choices);
}

static void check_critic(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    if (view->phase != LEITAI_PLAY || view->leader != view->seat) {
        return;
    }
    seated seat;
    open_deal deal;
    critic_inputs inputs;
    open_deal_read(HOST, (const leitai_sim *)game, view, &deal);
    assert_int_equal(deal.buried, leitai_tractor_points(game->kitty));
    describe_deal(sit(&seat, view)->setting, &deal, &inputs);
    assert_rows_within(&inputs.table, 0, CRITIC_TABLE_END);
    assert_rows_within(&inputs.group[0], CRITIC_SUIT_END, CRITIC_TRUMPS_END);
    for (unsigned i = 1; i < inputs.groups; i++) {
        assert_rows_within(&inputs.group[i], CRITIC_TABLE_END, CRITIC_SUIT_END);
    }
}

static void the_critics_inputs_stay_within_its_network(void **state) {
    (void)state;
    for_each_turn(250, check_critic);
}

static void check_search(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)game;
    assert_legal(view, search_tractor(HOST, view, 1, rng));
}

static void search_is_always_legal(void **state) {
    (void)state;
    for_each_turn(15, check_search);
}

static unsigned throws_seen;

static void check_throw(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    (void)rng;
    leitai_move move = planner_tractor(HOST, view);
    if (view->phase == LEITAI_PLAY && HOST->check(view, &move) == 0 && move.shape == LEITAI_THROW) {
        tractor_state after = *game;
        assert_int_equal(tractor_game.play(&after, &move), 0);
        assert_int_equal(after.history[view->history_len].flags, LEITAI_LED);
        throws_seen++;
    }
}

static void planner_throws_only_what_stands(void **state) {
    (void)state;
    for_each_turn(400, check_throw);
    assert_true(throws_seen > 100);
}

static void assert_fits(const tractor_table *table, unsigned seat, leitai_cards hand) {
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        const leitai_cards suit = leitai_tractor_only(hand, table->faces[group]);
        assert_false((table->voids[seat] >> group & 1) && suit.a);
        assert_false((table->pairless[seat] >> group & 1) && suit.b);
    }
}

/* Cards of the other hands that a deal has in the right seat: the host's, and the belief's. */
static unsigned placed_by_chance, placed_by_belief;

static unsigned cards_placed(const tractor_state *game, const tractor_state *world) {
    unsigned placed = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const leitai_cards missed = leitai_tractor_remove(game->hands[seat], world->hands[seat]);
        placed += seat == game->table.seat ? 0 : card_count(game->hands[seat]) - card_count(missed);
    }
    return placed;
}

static void check_worlds(const tractor_state *game, const leitai_view *view, uint64_t *rng) {
    if (view->phase != LEITAI_PLAY) {
        return;
    }
    seated seat;
    const seat_sight *sight = sit(&seat, view);
    tractor_belief belief;
    tractor_state world;
    belief_form(sight, &belief);
    HOST->sim_deal((leitai_sim *)&world, view, rng);
    placed_by_chance += cards_placed(game, &world);
    guess_deal(sight, &belief, rng, (leitai_sim *)&world);
    placed_by_belief += cards_placed(game, &world);
    assert_true(same_cards(world.hands[view->seat], view->hand));
    for (unsigned other = 0; other < SEATS; other++) {
        assert_int_equal(card_count(world.hands[other]), view->cards_left[other]);
        assert_fits(&sight->table, other, game->hands[other]);
        assert_fits(&sight->table, other, world.hands[other]);
        if (other != view->dealer) {
            assert_true(holds(game->hands[other], belief.shown[place_of(view, other)]));
            assert_true(holds(world.hands[other], belief.shown[place_of(view, other)]));
        }
    }
}

static void imagined_deals_fit_the_deductions_and_beat_chance(void **state) {
    (void)state;
    for_each_turn(100, check_worlds);
    assert_true(placed_by_belief > placed_by_chance + placed_by_chance / 100);
}

/* Levels are ranks, and the dealer's team comes first. */
static float stake_on(const char *rules, uint8_t defenders, uint8_t attackers, int goal) {
    const leitai_rules options = tractor_rules(rules);
    const leitai_view view = {
        .rules = &options, .level = defenders, .team_level = {defenders, attackers}};
    const round_stakes stakes = stakes_of(&view);
    return worth_of_points(&stakes, goal) - worth_of_points(&stakes, goal - 5);
}

static void a_match_is_played_for_the_levels_that_can_be_used(void **state) {
    (void)state;
    const char *match = "{'match':true}";
    const char *fives = "{'match':true,'must_play':['5']}";
    assert_true(stake_on(match, RANK_2, RANK_2, 40) > 2 * stake_on("{}", RANK_2, RANK_2, 40));
    assert_true(stake_on(match, RANK_Q, RANK_2, 40) > 0);
    assert_true(stake_on(match, RANK_Q + 1, RANK_2, 40) == 0);
    assert_true(stake_on(match, RANK_2, RANK_Q + 1, 120) > 0);
    assert_true(stake_on(match, RANK_2, RANK_Q + 1, 160) == 0);
    assert_true(stake_on(match, RANK_A, RANK_2, 80) > stake_on(match, RANK_2, RANK_2, 80) + 1);
    assert_true(stake_on(fives, RANK_2 + 2, RANK_2, 40) == 0);
    assert_true(stake_on(fives, RANK_2 + 3, RANK_2, 40) > 0);
    assert_true(stake_on(fives, RANK_2, RANK_2 + 3, 120) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builtin_is_always_legal),
        cmocka_unit_test(every_choice_is_legal),
        cmocka_unit_test(the_critics_inputs_stay_within_its_network),
        cmocka_unit_test(search_is_always_legal),
        cmocka_unit_test(planner_throws_only_what_stands),
        cmocka_unit_test(imagined_deals_fit_the_deductions_and_beat_chance),
        cmocka_unit_test(a_match_is_played_for_the_levels_that_can_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
