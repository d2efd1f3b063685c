/* Gives each listed move a value, and makes the best. Start by improving the two value functions.
 */
#include "leitai/bot.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* All that belongs to a game goes here. With nothing in globals, the bot can play many tables. */
typedef struct player {
    uint64_t rng;
} player;

static int doudizhu_value(const leitai_view *view, const leitai_move *move) {
    if (view->phase == LEITAI_BID) {
        const unsigned strength = leitai_ddz_count(view->hand, LEITAI_DDZ_TWO) +
                                  2 * leitai_ddz_count(view->hand, LEITAI_DDZ_BIG_JOKER);
        return move->bid < strength ? move->bid : -move->bid;
    }
    const int size = (int)leitai_ddz_size(move->cards);
    if (size == view->cards_left[view->seat]) {
        return 1000;
    }
    if (move->shape == LEITAI_PASS) {
        const int partner_wins = view->seat != view->dealer && view->winner != view->dealer;
        return partner_wins ? 100 : -100;
    }
    int value = 3 * size - move->rank;
    for (unsigned rank = 0; rank < LEITAI_DDZ_RANKS; rank++) {
        const unsigned used = leitai_ddz_count(move->cards, rank);
        if (used && used < leitai_ddz_count(view->hand, rank)) {
            value -= 6; /* it breaks up a pair or more */
        }
    }
    return move->shape >= LEITAI_BOMB ? value - 50 : value;
}

static int tractor_value(const leitai_host *host, const leitai_view *view,
                         const leitai_move *move) {
    const int size = (int)leitai_tractor_size(move->cards);
    if (view->phase == LEITAI_DECLARE) {
        return size;
    }
    int worth = 0;
    for (unsigned face = 0; face < LEITAI_FACES; face++) {
        const int trump = leitai_tractor_group(face, view->trump, view->level) == LEITAI_TRUMPS;
        const unsigned height = leitai_tractor_height(face, view->trump, view->level);
        worth += (int)(leitai_tractor_count(move->cards, face) * (height + (trump ? 13 : 0)));
    }
    const int points = (int)leitai_tractor_points(move->cards);
    if (view->phase == LEITAI_BURY) {
        return -worth - points;
    }
    if (view->leader == view->seat) {
        return move->shape == LEITAI_THROW ? -1 : 10 * size + move->rank;
    }
    if (view->winner % 2 == view->seat % 2) {
        return 2 * points - worth;
    }
    return host->wins(view, move) ? 1000 - worth : -worth - 2 * points;
}

static int decide(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    player *me = self;
    const leitai_moves legal = host->moves(view);
    int best = INT_MIN;
    uint32_t ties = 0;
    for (uint32_t i = 0; i < legal.count; i++) {
        const leitai_move *move = &legal.move[i];
        const int value = view->game == LEITAI_DOUDIZHU ? doudizhu_value(view, move)
                                                        : tractor_value(host, view, move);
        if (value > best) {
            best = value;
            ties = 0;
        }
        if (value == best && host->random_below(&me->rng, ++ties) == 0) {
            *out = *move;
        }
    }
    return 0;
}

static int create(const leitai_setup *setup, void **self, char *error, size_t error_size) {
    if (setup->option_count > 0) {
        snprintf(error, error_size, "unknown option '%s'", setup->options[0].key);
        return 1;
    }
    *self = calloc(1, sizeof(player));
    return *self == NULL;
}

static void new_game(void *self, uint64_t seed) {
    *(player *)self = (player){.rng = seed};
}

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static const leitai_bot bot = {
        .size = sizeof bot,
        .abi = LEITAI_ABI,
        .games = LEITAI_DOUDIZHU | LEITAI_TRACTOR,
        .many_tables = 1,
        .name = "{{name}}",
        .version = "0.1",
        .author = "",
        .email = "",
        .description = "Makes the listed move that it values most",
        .create = create,
        .destroy = free,
        .new_game = new_game,
        .decide = decide,
    };
    return host_abi == LEITAI_ABI ? &bot : NULL;
}
