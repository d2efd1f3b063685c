#include "engine/tractor/score.h"

enum { POINTS_PER_STEP = 40, POINTS_TO_TAKE_OVER = 80 };

unsigned tractor_kitty_multiplier(const leitai_rules *rules, const leitai_move *lead) {
    const unsigned multiplier = lead->length ? 4u * lead->length : 2;
    const unsigned cap = (unsigned)rules->kitty_cap;
    return cap && multiplier > cap ? cap : multiplier;
}

int32_t tractor_round_score(int32_t points) {
    if (points <= 0) {
        return 3;
    }
    const int32_t steps = points / POINTS_PER_STEP;
    if (points < POINTS_TO_TAKE_OVER) {
        return 2 - steps;
    }
    return steps < 4 ? 1 - steps : -3;
}

static unsigned last_level(const leitai_rules *rules) {
    return rules->joker_level ? LEITAI_JOKER_LEVEL : RANK_A;
}

static bool must_be_played(const leitai_rules *rules, unsigned level) {
    return (uint32_t)rules->must_play >> level & 1;
}

static uint8_t risen(const leitai_rules *rules, unsigned level, int32_t steps) {
    for (; steps > 0 && level < last_level(rules); steps--) {
        if (must_be_played(rules, ++level)) {
            break;
        }
    }
    return (uint8_t)level;
}

static uint8_t dropped(const leitai_rules *rules, uint8_t level) {
    switch (level) {
    case RANK_J:
        return rules->drop_j ? RANK_2 : level;
    case RANK_Q:
        return rules->drop_q ? RANK_6 : level;
    case RANK_A:
        return rules->drop_a ? RANK_J : level;
    default:
        return level;
    }
}

/* `winners` get their lead in levels, and at least 1. */
static int32_t match_score(const uint8_t level[2], unsigned winners) {
    const int32_t lead = level[winners] - level[!winners];
    const int32_t score = lead > 1 ? lead : 1;
    return winners == 0 ? score : -score;
}

match_progress tractor_advance_match(const leitai_view *table, int32_t points,
                                     const leitai_move *last_play) {
    const leitai_rules *rules = table->rules;
    const unsigned defenders = table->dealer % 2u;
    const unsigned attackers = !defenders;
    const bool held = points < POINTS_TO_TAKE_OVER;
    match_progress next = {.team_level = {table->team_level[0], table->team_level[1]},
                           .dealer = (uint8_t)((table->dealer + (held ? 2 : 1)) % SEATS)};
    uint8_t *level = next.team_level;
    if (held && table->level == last_level(rules)) {
        next.score = match_score(level, defenders);
        return next;
    }
    if (held) {
        level[defenders] = risen(rules, table->level, tractor_round_score(points));
    } else {
        if (!must_be_played(rules, level[attackers])) {
            level[attackers] =
                risen(rules, level[attackers], (points - POINTS_TO_TAKE_OVER) / POINTS_PER_STEP);
        }
        if (last_play->seat % 2u == attackers &&
            last_play->cards.a & leitai_tractor_rank_faces(table->level)) {
            level[defenders] = dropped(rules, table->level);
        }
    }
    if (table->round + 1 == MAX_ROUNDS) {
        const unsigned last_winners = held ? defenders : attackers;
        next.score = match_score(level, level[0] == level[1] ? last_winners : level[1] > level[0]);
    }
    return next;
}
