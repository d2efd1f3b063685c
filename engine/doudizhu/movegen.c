#include "engine/doudizhu/movegen.h"

/* What the moves of one turn share. Each generator appends at `out` and returns the new end. */
typedef struct generator {
    const ddz_move_set *set;
    uint64_t hand;
    const leitai_move *limit;
    leitai_move blank;
} generator;

typedef struct kind {
    unsigned shape, length;
} kind;

static inline leitai_move *add(const generator *g, leitai_move *out, uint64_t cards, kind of,
                               unsigned rank) {
    if (out == g->limit) {
        return out;
    }
    *out = g->blank;
    out->cards.a = cards;
    out->shape = (uint8_t)of.shape;
    out->length = (uint8_t)of.length;
    out->rank = (uint8_t)rank;
    return out + 1;
}

static inline leitai_move *add_bare(const generator *g, leitai_move *out, uint64_t starts,
                                    kind of) {
    const uint64_t lowest_body = ddz_run(0, of.length) * ddz_widths_of(of.shape).body;
    for (; starts; starts &= starts - 1) {
        out = add(g, out, lowest_body * (starts & -starts), of, ddz_lowest(starts));
    }
    return out;
}

/* Every way to add `wanted` more kickers from `pool` to `cards`. */
static leitai_move *add_kickers(const generator *g, leitai_move *out, uint64_t cards, uint64_t pool,
                                unsigned wanted, kind of, unsigned rank) {
    const unsigned width = ddz_widths_of(of.shape).kicker;
    while (pool) {
        const uint64_t card = ddz_card(ddz_lowest(pool));
        const uint64_t more = cards + card * width;
        if (wanted > 1) {
            out = add_kickers(g, out, more, pool - card, wanted - 1, of, rank);
        } else if (g->set->rocket_kickers || !ddz_has_rocket(more)) {
            out = add(g, out, more, of, rank);
        }
        pool &= ~(15 * card);
    }
    return out;
}

static leitai_move *add_winged(const generator *g, leitai_move *out, uint64_t starts, kind of) {
    const ddz_widths width = ddz_widths_of(of.shape);
    const unsigned kickers = ddz_kicker_count(g->set, width.body, of.length);
    if (kickers == 0 || of.length * width.body + kickers * width.kicker > DDZ_MAX_HAND) {
        return out;
    }
    for (; starts; starts &= starts - 1) {
        const unsigned rank = ddz_lowest(starts);
        const uint64_t body = ddz_run(rank, of.length);
        const uint64_t pool = ddz_kicker_pool(g->set, g->hand, body, width.kicker);
        out = add_kickers(g, out, body * width.body, pool, kickers, of, rank);
    }
    return out;
}

static inline leitai_move *add_kind(const generator *g, leitai_move *out, uint64_t starts,
                                    kind of) {
    return ddz_widths_of(of.shape).kicker ? add_winged(g, out, starts, of)
                                          : add_bare(g, out, starts, of);
}

/* Every move of a shape, chains included. */
static inline leitai_move *add_shape(const generator *g, leitai_move *out, unsigned shape) {
    const unsigned width = ddz_widths_of(shape).body;
    const uint64_t ranks = ddz_at_least(g->hand, width);
    if (shape != LEITAI_SHUTTLE) {
        out = add_kind(g, out, ranks, (kind){shape, 1});
    }
    unsigned length = ddz_shortest_chain(width);
    for (uint64_t starts = ddz_run_starts(ranks, length); starts && length * width <= DDZ_MAX_HAND;
         starts &= starts >> 4) {
        out = add_kind(g, out, starts, (kind){shape, length++});
    }
    return out;
}

static inline leitai_move *add_bombs(const generator *g, leitai_move *out, uint64_t fours) {
    out = add_bare(g, out, fours, (kind){LEITAI_BOMB, 1});
    if (ddz_has_rocket(g->hand)) {
        out = add(g, out, DDZ_JOKERS, (kind){LEITAI_ROCKET, 2}, LEITAI_DDZ_SMALL_JOKER);
    }
    return out;
}

static leitai_move *add_leads(const generator *g, leitai_move *out) {
    const uint64_t fours = ddz_at_least(g->hand, 4);
    out = add_shape(g, out, LEITAI_SINGLE);
    out = add_shape(g, out, LEITAI_PAIR);
    if (ddz_at_least(g->hand, 3)) {
        out = add_shape(g, out, LEITAI_TRIO);
        out = add_shape(g, out, LEITAI_TRIO_SINGLES);
        out = add_shape(g, out, LEITAI_TRIO_PAIRS);
    }
    if (fours) {
        out = g->set->shuttle_kickers ? add_shape(g, out, LEITAI_SHUTTLE) : out;
        out = add_shape(g, out, LEITAI_FOUR_SINGLES);
        out = add_shape(g, out, LEITAI_FOUR_PAIRS);
    }
    return add_bombs(g, out, fours);
}

static leitai_move *add_follows(const generator *g, leitai_move *out, const leitai_move *last) {
    out = add(g, out, 0, (kind){LEITAI_PASS, 0}, 0);
    out = add_kind(g, out, ddz_higher_bodies(g->hand, last), (kind){last->shape, last->length});
    return add_bombs(g, out, ddz_is_bomb(last) ? 0 : ddz_at_least(g->hand, 4));
}

static leitai_move *add_bids(const generator *g, leitai_move *out, unsigned best) {
    for (unsigned bid = 0; bid <= DDZ_TOP_BID && out != g->limit; bid++) {
        if (bid == 0 || bid > best) {
            *out = g->blank;
            out++->bid = (uint8_t)bid;
        }
    }
    return out;
}

uint32_t ddz_list_moves(const ddz_turn *turn, leitai_move *moves, uint32_t room) {
    generator g = {ddz_move_set_of(turn->rules), turn->hand, moves + room, ddz_pass(turn)};
    if (turn->to_beat) {
        return (uint32_t)(add_follows(&g, moves, turn->to_beat) - moves);
    }
    if (turn->phase == LEITAI_BID) {
        return (uint32_t)(add_bids(&g, moves, turn->best_bid) - moves);
    }
    g.blank.flags = LEITAI_LED;
    return (uint32_t)(add_leads(&g, moves) - moves);
}

bool ddz_can_follow_kickers(const ddz_move_set *set, uint64_t hand, const leitai_move *last) {
    const ddz_widths width = ddz_widths_of(last->shape);
    const unsigned wanted = ddz_kicker_count(set, width.body, last->length);
    for (uint64_t starts = ddz_higher_bodies(hand, last); starts; starts &= starts - 1) {
        const uint64_t body = ddz_run(ddz_lowest(starts), last->length);
        const uint64_t pool = ddz_kicker_pool(set, hand, body, width.kicker);
        if (ddz_size(pool) - (ddz_has_rocket(pool) && !set->rocket_kickers) >= wanted) {
            return true;
        }
    }
    return false;
}
