/* How `search` weighs its trials against its policy. */
#include "bots/search/race.h"
#include "engine/random.h"
#include "tests/support/test.h"

static const race_rules rules = {
    .policy_error = 0.1f, .trial_error = 0.01f, .upset = 1, .indifference = 0.3f};

/* Two moves, of which the policy likes the first a little better. The second really gains `gain`,
 * give or take 1 in each deal; the deal's own luck is far greater. */
static race run_with(uint32_t work, float gain, unsigned most_deals) {
    race moves = race_start(rules, work);
    uint64_t rng = 1;
    race_enter(&moves, 0);
    race_enter(&moves, -0.05f);
    for (unsigned deal = 0; deal < most_deals && moves.count > 1; deal++) {
        const float luck = (float)random_below(&rng, 100);
        const float worth[] = {luck, luck + gain + (deal % 2 ? -1.0f : 1.0f)};
        race_add_deal(&moves, (float[]){worth[moves.running[0]], worth[moves.running[1]]});
        race_review(&moves);
    }
    return moves;
}

static race run(float gain, unsigned most_deals) {
    return run_with(100000, gain, most_deals);
}

static void one_lucky_deal_does_not_overrule_the_policy(void **state) {
    (void)state;
    assert_int_equal(run(0, 1).running[0], 0);
    assert_int_equal(run(0, 1).count, 2);
}

static void many_deals_do(void **state) {
    (void)state;
    assert_int_equal(run(0.1f, 10000).running[0], 1);
    assert_int_equal(run(-0.1f, 10000).running[0], 0);
}

static void a_clear_race_ends_sooner_than_a_close_one(void **state) {
    (void)state;
    assert_true(run(-1, 10000).deals < 40);
    assert_true(run(0.1f, 10000).deals > 200);
}

static void more_work_looks_for_smaller_gains(void **state) {
    (void)state;
    assert_int_equal(run_with(1, 0.1f, 10000).running[0], 0);
    assert_int_equal(run_with(100, 0.1f, 10000).running[0], 1);
    assert_true(run_with(1000, 0, 100000).deals > 5 * run_with(100, 0, 100000).deals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_lucky_deal_does_not_overrule_the_policy),
        cmocka_unit_test(many_deals_do),
        cmocka_unit_test(a_clear_race_ends_sooner_than_a_close_one),
        cmocka_unit_test(more_work_looks_for_smaller_gains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
