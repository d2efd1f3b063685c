#include "engine/doudizhu/combo.h"

const ddz_move_set *ddz_move_set_of(const leitai_rules *rules) {
    static const ddz_move_set sets[] = {
        [LEITAI_MOVES_RLCARD] = {.repeated_kickers = true},
        [LEITAI_MOVES_BOTZONE1] = {.rocket_kickers = true, .shuttle_kickers = 1},
        [LEITAI_MOVES_BOTZONE2] = {.rocket_kickers = true, .shuttle_kickers = 2},
    };
    return &sets[rules->moves];
}

uint64_t ddz_kicker_pool(const ddz_move_set *set, uint64_t cards, uint64_t body, unsigned width) {
    const uint64_t rest = cards & ~(15 * body);
    if (width == 2 || !set->repeated_kickers) {
        return ddz_at_least(rest, width);
    }
    /* A third kicker next to the body would read as a longer plane. */
    const uint64_t neighbours = (body << 4 | body >> 4) & DDZ_CHAIN_RANKS;
    return ddz_at_least(rest, 1) + ddz_at_least(rest, 2) + (ddz_at_least(rest, 3) & ~neighbours);
}

static bool set_kind(leitai_move *move, unsigned shape, unsigned length, unsigned rank) {
    move->shape = (uint8_t)shape;
    move->length = (uint8_t)length;
    move->rank = (uint8_t)rank;
    return true;
}

static bool classify_chain(const ddz_move_set *set, leitai_move *move, uint64_t ranks,
                           unsigned width) {
    const unsigned length = ddz_size(ranks);
    const unsigned rank = ddz_lowest(ranks);
    if (length < ddz_shortest_chain(width) || ddz_run(rank, length) != ranks ||
        (ranks & ~DDZ_CHAIN_RANKS) || (width == 4 && set->shuttle_kickers == 0)) {
        return false;
    }
    return set_kind(move, width == 4 ? LEITAI_SHUTTLE : width, length, rank);
}

/* `widest` is the ranks that the move holds most often. */
static bool classify_with_kickers(const ddz_move_set *set, leitai_move *move, uint64_t widest,
                                  unsigned shape) {
    const uint64_t cards = move->cards.a;
    const ddz_widths width = ddz_widths_of(shape);
    const unsigned size = ddz_size(cards);
    const unsigned length = width.body == 3 ? size / (3u + width.kicker) : ddz_size(widest);
    const unsigned kickers = ddz_kicker_count(set, width.body, length);
    const uint64_t starts = ddz_run_starts(widest, length);
    if (kickers == 0 || size != length * width.body + kickers * width.kicker || !starts) {
        return false;
    }
    const uint64_t body = ddz_run(ddz_lowest(starts), length);
    const uint64_t pool = ddz_kicker_pool(set, cards, body, width.kicker);
    return body * width.body + pool * width.kicker == cards &&
           set_kind(move, shape, length, ddz_lowest(starts));
}

bool ddz_classify(const ddz_move_set *set, leitai_move *move) {
    const uint64_t cards = move->cards.a;
    if (cards == 0) {
        return set_kind(move, LEITAI_PASS, 0, 0);
    }
    const unsigned rank = ddz_lowest(cards);
    const uint64_t from_lowest = cards >> (4 * rank);
    if (from_lowest <= 4) {
        return set_kind(move, from_lowest == 4 ? LEITAI_BOMB : (unsigned)from_lowest, 1, rank);
    }
    if (cards == DDZ_JOKERS) {
        return set_kind(move, LEITAI_ROCKET, 2, rank);
    }
    if (ddz_size(cards) > DDZ_MAX_HAND || (ddz_has_rocket(cards) && !set->rocket_kickers)) {
        return false;
    }
    const unsigned width = 1u + (ddz_at_least(cards, 2) != 0) + (ddz_at_least(cards, 3) != 0) +
                           (ddz_at_least(cards, 4) != 0);
    const uint64_t widest = ddz_at_least(cards, width);
    if (cards == widest * width && classify_chain(set, move, widest, width)) {
        return true;
    }
    const unsigned with_singles = width == 3 ? LEITAI_TRIO_SINGLES : LEITAI_FOUR_SINGLES;
    const unsigned with_pairs = width == 3 ? LEITAI_TRIO_PAIRS : LEITAI_FOUR_PAIRS;
    return width >= 3 && (classify_with_kickers(set, move, widest, with_singles) ||
                          classify_with_kickers(set, move, widest, with_pairs));
}
