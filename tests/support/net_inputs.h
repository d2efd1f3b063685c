/* A check on what a network of `search` is told. */
#ifndef TESTS_SUPPORT_NET_INPUTS_H
#define TESTS_SUPPORT_NET_INPUTS_H

#include "bots/search/net.h"
#include "tests/support/test.h"

static inline void assert_rows_within(const net_inputs *inputs, unsigned first, unsigned end) {
    assert_in_range(inputs->count, 1, NET_MAX_INPUTS - 1);
    for (unsigned i = 0; i < inputs->count; i++) {
        assert_in_range(inputs->row[i], first, end - 1);
    }
}

#endif
