#include "tournament/results/summary.h"

#include "tournament/util/numbers.h"

#include <stdlib.h>

static bool add_window(summary *total, const ledger *held, uint64_t first, size_t count,
                       board *boards, error *err) {
    const unsigned wanted = highlights_wanted(held->plan->pairing_count);
    tally_open_window(&total->sums, first, count);
    for (size_t pair = 0; pair < held->plan->pairing_count; pair++) {
        if (!ledger_read_boards(held, pair, first, count, boards, err)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            tally_add(&total->sums, pair, first + i, &boards[i]);
            highlights_offer(&total->lopsided[pair], wanted, first + i, &boards[i]);
        }
    }
    tally_close_window(&total->sums);
    return true;
}

bool summary_make(summary *total, const ledger *held, uint64_t end_deal, error *err) {
    enum { MOST_DEALS = 16384, MOST_BOT_DEALS = 1 << 20 };
    const manifest *plan = held->plan;
    total->end_deal = end_deal;
    total->lopsided = allocate(plan->pairing_count, sizeof *total->lopsided);
    tally_init(&total->sums, plan->bot_count, plan->pairs, plan->pairing_count);

    const size_t window = lesser_of(MOST_DEALS, MOST_BOT_DEALS / plan->bot_count + 1);
    board *boards = allocate(window, sizeof *boards);
    bool added = true;
    for (uint64_t first = plan->first_deal; added && first < end_deal; first += window) {
        added = add_window(total, held, first, lesser_of(window, end_deal - first), boards, err);
    }
    free(boards);
    return added;
}

void summary_free(summary *total) {
    tally_free(&total->sums);
    free(total->lopsided);
    *total = (summary){0};
}

int64_t summary_fault_count(const summary *total) {
    int64_t faults = 0;
    for (size_t bot = 0; bot < total->sums.bot_count; bot++) {
        for (unsigned kind = 0; kind < FAULT_KINDS; kind++) {
            faults += total->sums.bots[bot].faults[kind];
        }
    }
    return faults;
}
