/* The one loader of `search`'s weights, and the arithmetic of its networks. */
#include "bots/search/trained.h"
#include "engine/random.h"
#include "tests/support/test.h"

#include <leitai/bot.h>
#include <math.h>

static const net_shape shapes[NETS] = {
    {3, 2, NET_NARROW, 1}, {2, 1, NET_BROAD, 3}, {1, 1, NET_NARROW, 2}};
enum {
    IN_HEADS =
        2 * (NET_WIDE + 2) * NET_NARROW + (NET_WIDE + 4) * NET_BROAD + (NET_WIDE + 3) * NET_NARROW,
    STORED = 6 * (NET_WIDE + 1) + 2 * IN_HEADS
};
static weight_room room;

static void rows_are_in_steps_and_heads_are_little_endian(void **state) {
    (void)state;
    static uint8_t stored[STORED] = {200, 0x7f, 0xfc, 0x01, [NET_WIDE + 1] = 3, 0xff};
    stored[3 * (NET_WIDE + 1) + 1] = 0xf8;
    stored[sizeof stored - 1] = 0x80;
    mind nets;
    assert_true(weights_load(stored, sizeof stored, shapes, &room, &nets));
    assert_memory_equal(nets.net[POLICY].rows, ((int16_t[]){25400, -800, 200}),
                        3 * sizeof(int16_t));
    assert_int_equal(nets.net[POLICY].rows[1].unit[0], -3);
    assert_true(nets.net[POLICY].heads[0] == -0.5f);
    assert_true(nets.net[BELIEF].heads[net_head_weights(shapes[BELIEF]) - 1] == -8);
}

static void any_other_size_is_refused_unread(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 1, STORED - 2, STORED - 1, STORED + 1, 2 * STORED};
    mind nets;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_false(weights_load(NULL, sizes[i], shapes, &room, &nets));
    }
    const net_shape huge[NETS] = {{.rows = 60000}};
    assert_false(weights_load(NULL, (size_t)ROW_BYTES * huge[0].rows, huge, &room, &nets));
}

static void the_embedded_weights_fit_the_networks(void **state) {
    (void)state;
    assert_non_null(trained_mind(LEITAI_DOUDIZHU));
    assert_non_null(trained_mind(LEITAI_TRACTOR));
}

static double plain_output(const network *net, const net_run *run, unsigned output) {
    const size_t width = net->shape.hidden;
    const float *head = net->heads + net_head_offset(net->shape, run->head);
    double total = 0;
    for (size_t k = 0; k < width; k++) {
        double hidden = head[NET_WIDE * width + k];
        for (size_t unit = 0; unit < NET_WIDE; unit++) {
            int sum = 0;
            for (unsigned i = 0; i < run->inputs.count; i++) {
                sum += net->rows[run->inputs.row[i]].unit[unit];
            }
            hidden += fmax(sum, 0) / NET_ONE * head[unit * width + k];
        }
        total += (k == width - 1 ? 1 : fmax(hidden, 0)) * head[(NET_WIDE + 1 + output) * width + k];
    }
    return total;
}

static void the_vector_code_agrees_with_plain_sums(void **state) {
    (void)state;
    uint64_t rng = 1;
    for (unsigned trial = 0; trial < 10 * NETS; trial++) {
        const network *net = &trained_mind(LEITAI_TRACTOR)->net[trial % NETS];
        net_run run = {.head = random_below(&rng, net->shape.heads)};
        while (run.inputs.count < trial) {
            run.inputs.row[run.inputs.count++] = (uint16_t)random_below(&rng, net->shape.rows);
        }
        float outputs[256];
        net_run_all(net, NULL, &run, outputs);
        const unsigned output = random_below(&rng, net->shape.outputs);
        assert_true(fabs(outputs[output] - plain_output(net, &run, output)) < 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_in_steps_and_heads_are_little_endian),
        cmocka_unit_test(any_other_size_is_refused_unread),
        cmocka_unit_test(the_embedded_weights_fit_the_networks),
        cmocka_unit_test(the_vector_code_agrees_with_plain_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
