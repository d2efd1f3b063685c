#include "tournament/results/tally.h"

#include "engine/random.h"

#include <stdlib.h>

void tally_init(tally *sums, size_t bot_count, const pairing *pairs, size_t pairing_count) {
    *sums = (tally){.bot_count = bot_count,
                    .pairing_count = pairing_count,
                    .pairs = pairs,
                    .bots = allocate(bot_count, sizeof *sums->bots),
                    .pairings = allocate(pairing_count, sizeof *sums->pairings),
                    .win_products = allocate(bot_count * bot_count, sizeof *sums->win_products)};
}

static void drop_window(tally *sums) {
    free(sums->window_wins);
    free(sums->window_scores);
    sums->window_wins = NULL;
    sums->window_scores = NULL;
}

void tally_free(tally *sums) {
    drop_window(sums);
    free(sums->bots);
    free(sums->pairings);
    free(sums->win_products);
    *sums = (tally){0};
}

void tally_open_window(tally *sums, uint64_t first_deal, size_t deals) {
    sums->window_first = first_deal;
    sums->window_size = deals;
    sums->window_wins = allocate(deals * sums->bot_count, sizeof *sums->window_wins);
    sums->window_scores = allocate(deals * sums->bot_count, sizeof *sums->window_scores);
}

/* `side` is 0 for bot a, and 1 for bot b. */
static void add_for_bot(tally *sums, uint32_t bot, unsigned side, size_t row, const board *result) {
    for (unsigned leg = 0; leg < 2; leg++) {
        const int32_t score = side ? -result->score[leg] : result->score[leg];
        role_tally *role = &sums->bots[bot].roles[result->role[leg] ^ side];
        role->games++;
        role->wins += score > 0;
        role->score += score;
        sums->window_wins[row + bot] += score > 0;
        sums->window_scores[row + bot] += score;
    }
    for (unsigned kind = 0; kind < FAULT_KINDS; kind++) {
        sums->bots[bot].faults[kind] += result->faults[side][kind];
    }
}

void tally_add(tally *sums, size_t pairing_index, uint64_t deal, const board *result) {
    const size_t row = (deal - sums->window_first) * sums->bot_count;
    add_for_bot(sums, sums->pairs[pairing_index].a, 0, row, result);
    add_for_bot(sums, sums->pairs[pairing_index].b, 1, row, result);

    pairing_tally *pair = &sums->pairings[pairing_index];
    const int64_t score = (int64_t)result->score[0] + result->score[1];
    pair->boards[(result->score[0] > 0) + (result->score[1] > 0)]++;
    pair->score += score;
    pair->score_squares += (__int128_t)score * score;

    /* A sum, so that neither the order nor the chunks matter. */
    uint64_t spread = deal << 32 | result->hash;
    sums->digest[0] += random_next(&spread);
    sums->digest[1] += random_next(&spread);
}

void tally_close_window(tally *sums) {
    const size_t n = sums->bot_count;
    for (size_t row = 0; row < sums->window_size * n; row += n) {
        const int32_t *wins = sums->window_wins + row;
        for (size_t i = 0; i < n; i++) {
            const int64_t score = sums->window_scores[row + i];
            sums->bots[i].score += score;
            sums->bots[i].score_squares += (__int128_t)score * score;
            for (size_t j = i; j < n; j++) {
                sums->win_products[i * n + j] += (int64_t)wins[i] * wins[j];
            }
        }
    }
    sums->deals += (int64_t)sums->window_size;
    drop_window(sums);
}
