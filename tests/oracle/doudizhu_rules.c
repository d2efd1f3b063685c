#include "tests/oracle/doudizhu_rules.h"

#include <stdlib.h>

enum { RANKS = LEITAI_DDZ_RANKS, MOVE_SETS = 3, ROOM = 40000 };

typedef struct catalogue {
    leitai_move move[ROOM];
    unsigned count;
} catalogue;

typedef struct draft {
    catalogue *out;
    int move_set;
    unsigned shape, low, length;
    leitai_cards cards;
} draft;

static void keep(draft move) {
    const bool both_jokers = leitai_ddz_count(move.cards, LEITAI_DDZ_SMALL_JOKER) &&
                             leitai_ddz_count(move.cards, LEITAI_DDZ_BIG_JOKER);
    if (leitai_ddz_size(move.cards) > 20 ||
        (both_jokers && move.shape != LEITAI_ROCKET && move.move_set == LEITAI_MOVES_RLCARD)) {
        return;
    }
    move.out->move[move.out->count++] = (leitai_move){.cards = move.cards,
                                                      .shape = (uint8_t)move.shape,
                                                      .length = (uint8_t)move.length,
                                                      .rank = (uint8_t)move.low};
}

static unsigned most_kickers(draft move, unsigned rank, unsigned width) {
    if (rank >= move.low && rank < move.low + move.length) {
        return 0;
    }
    if (rank > LEITAI_DDZ_TWO) {
        return width == 1;
    }
    if (width == 2 || move.move_set != LEITAI_MOVES_RLCARD) {
        return 1;
    }
    const bool touches = rank + 1 == move.low || rank == move.low + move.length;
    return touches && rank != LEITAI_DDZ_TWO ? 2 : 3;
}

static void add_kickers(draft move, unsigned rank, unsigned wanted, unsigned width) {
    if (wanted == 0) {
        keep(move);
        return;
    }
    for (unsigned n = 0; rank < RANKS && n <= wanted && n <= most_kickers(move, rank, width); n++) {
        draft more = move;
        more.cards = leitai_ddz_add(move.cards, rank, n * width);
        add_kickers(more, rank + 1, wanted - n, width);
    }
}

static void add_move(draft move, unsigned shape, unsigned body, unsigned kickers, unsigned width) {
    move.shape = shape;
    for (unsigned i = 0; i < move.length; i++) {
        move.cards = leitai_ddz_add(move.cards, move.low + i, body);
    }
    if (move.length * body + kickers * width <= 20) {
        add_kickers(move, 0, kickers, width);
    }
}

static void add_body(draft move) {
    const unsigned n = move.length;
    if (n == 1 || n >= 5) {
        add_move(move, LEITAI_SINGLE, 1, 0, 0);
    }
    if (move.low > LEITAI_DDZ_TWO) {
        return;
    }
    if (n == 1 || n >= 3) {
        add_move(move, LEITAI_PAIR, 2, 0, 0);
    }
    add_move(move, LEITAI_TRIO, 3, 0, 0);
    add_move(move, LEITAI_TRIO_SINGLES, 3, n, 1);
    add_move(move, LEITAI_TRIO_PAIRS, 3, n, 2);
    if (n == 1 || move.move_set != LEITAI_MOVES_RLCARD) {
        const unsigned kickers = n == 1 || move.move_set == LEITAI_MOVES_BOTZONE2 ? 2 * n : n;
        add_move(move, n == 1 ? LEITAI_BOMB : LEITAI_SHUTTLE, 4, 0, 0);
        add_move(move, LEITAI_FOUR_SINGLES, 4, kickers, 1);
        add_move(move, LEITAI_FOUR_PAIRS, 4, kickers, 2);
    }
}

static int by_cards(const void *x, const void *y) {
    const uint64_t a = ((const leitai_move *)x)->cards.a;
    const uint64_t b = ((const leitai_move *)y)->cards.a;
    return (a > b) - (a < b);
}

leitai_moves oracle_ddz_all_moves(int move_set) {
    static catalogue catalogues[MOVE_SETS];
    catalogue *all = &catalogues[move_set];
    if (all->count == 0) {
        for (unsigned low = 0; low < RANKS; low++) {
            for (unsigned n = 1; n == 1 || low + n - 1 <= LEITAI_DDZ_ACE; n++) {
                add_body((draft){all, move_set, .low = low, .length = n});
            }
        }
        add_move((draft){all, move_set, .low = LEITAI_DDZ_SMALL_JOKER, .length = 2}, LEITAI_ROCKET,
                 1, 0, 0);
        qsort(all->move, all->count, sizeof *all->move, by_cards);
    }
    return (leitai_moves){all->move, all->count, 1};
}

const leitai_move *oracle_ddz_read(int move_set, uint64_t cards) {
    const leitai_moves all = oracle_ddz_all_moves(move_set);
    return bsearch(&(leitai_move){.cards = {cards, 0}}, all.move, all.count, sizeof *all.move,
                   by_cards);
}

static bool beats(const leitai_move *move, const leitai_move *last) {
    if (move->shape == LEITAI_ROCKET || last->shape == LEITAI_ROCKET) {
        return last->shape != LEITAI_ROCKET;
    }
    if (move->shape == LEITAI_BOMB && last->shape != LEITAI_BOMB) {
        return true;
    }
    return move->shape == last->shape && move->length == last->length && move->rank > last->rank;
}

bool oracle_ddz_allows(uint64_t hand, const leitai_move *last, const leitai_move *move) {
    if (last && !beats(move, last)) {
        return false;
    }
    for (unsigned rank = 0; rank < RANKS; rank++) {
        if (leitai_ddz_count(move->cards, rank) > leitai_ddz_count((leitai_cards){hand, 0}, rank)) {
            return false;
        }
    }
    return true;
}
