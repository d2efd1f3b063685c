/* Imagining the hidden hands. The network gives the odds of each way to share out each rank, and
 * hands are drawn by the product of those odds, among the hands of the right size. */
#include "../chance.h"
#include "mind.h"

#include <string.h>

static void weigh_shares(const dz_table *table, const float *outputs, dz_belief *belief) {
    static const float choose[DZ_COUNTS][DZ_COUNTS] = {
        {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    const uint64_t shown = table->seat == 0 ? 0 : dz_shown_cards(table);
    const bool landlord_is_next = dz_next(table->seat) == 0;
    for (unsigned rank = 0; rank < DZ_RANKS; rank++) {
        const unsigned unseen = dz_count(belief->unseen, rank);
        const unsigned unknown = unseen - dz_count(shown, rank);
        const unsigned least = landlord_is_next ? dz_count(shown, rank) : 0;
        float *odds = belief->odds[rank];
        float total = 0;
        for (unsigned count = least; count <= least + unknown; count++) {
            const float lean = outputs[dz_belief_output(0, rank, count)] +
                               outputs[dz_belief_output(1, rank, unseen - count)];
            belief->dealt[rank][count] = choose[unknown][count - least];
            odds[count] = belief->dealt[rank][count] * net_exp(lean);
            total += odds[count];
        }
        /* Other bots have other habits, so no share is ever quite ruled out. */
        for (unsigned count = least; count <= least + unknown; count++) {
            odds[count] = odds[count] / total + 0.01f;
        }
    }
}

void dz_form_belief(const mind *nets, const dz_table *table, net_run *run, dz_belief *belief) {
    float outputs[DZ_BELIEF_OUTPUTS];
    dz_describe_public(table, &run->inputs);
    run->head = table->seat;
    net_run_all(&nets->net[BELIEF], NULL, run, outputs);
    memset(belief, 0, sizeof *belief);
    belief->unseen = dz_unseen(table);
    belief->wanted = table->left[dz_next(table->seat)];
    weigh_shares(table, outputs, belief);
    /* Large enough that 15 unlikely shares in a row do not round to 0. */
    belief->ways[0][0] = 1e30f;
    for (unsigned rank = 0; rank < DZ_RANKS; rank++) {
        for (unsigned count = 0; count <= dz_count(belief->unseen, rank); count++) {
            for (unsigned size = count; size <= belief->wanted; size++) {
                belief->ways[rank + 1][size] +=
                    belief->odds[rank][count] * belief->ways[rank][size - count];
            }
        }
    }
}

uint64_t dz_draw_hand(const leitai_host *host, const dz_belief *belief, uint64_t *rng) {
    uint64_t hand = 0;
    unsigned wanted = belief->wanted;
    for (unsigned rank = DZ_RANKS; rank-- > 0;) {
        float point = random_share(host, rng) * belief->ways[rank + 1][wanted];
        unsigned drawn = 0;
        for (unsigned count = 0; count < DZ_COUNTS && count <= wanted && point >= 0; count++) {
            const float weight = belief->odds[rank][count] * belief->ways[rank][wanted - count];
            drawn = weight > 0 ? count : drawn;
            point -= weight;
        }
        hand += (uint64_t)drawn << (4 * rank);
        wanted -= drawn;
    }
    return hand;
}

double dz_deal_over_belief(const dz_belief *belief, uint64_t hand) {
    double ratio = 1;
    for (unsigned rank = 0; rank < DZ_RANKS; rank++) {
        const unsigned count = dz_count(hand, rank);
        ratio *= belief->dealt[rank][count] / belief->odds[rank][count];
    }
    return ratio;
}
