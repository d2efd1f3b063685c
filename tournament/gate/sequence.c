#include "tournament/gate/sequence.h"

#include "tournament/results/chunk.h"
#include "tournament/stats/sprt.h"

void gate_add_board(gate_sequence *test, const board *result) {
    const gate_terms *terms = &test->terms;
    const int wins_of_a = (result->score[0] > 0) + (result->score[1] > 0);
    test->counts[test->candidate ? 2 - wins_of_a : wins_of_a]++;
    test->boards++;
    test->llr = sprt_llr(test->counts, terms->elo0, terms->elo1);

    if (board_faulted(result, test->candidate)) {
        test->ending = GATE_CANDIDATE_FAULTED;
    } else if (board_faulted(result, !test->candidate)) {
        test->ending = GATE_BASELINE_FAULTED;
    } else if (test->llr <= sprt_lower(terms->alpha, terms->beta)) {
        test->ending = GATE_FAILED;
    } else if (test->llr >= sprt_upper(terms->alpha, terms->beta) &&
               test->boards >= terms->min_deals) {
        test->ending = GATE_PASSED;
    }
}
