/* Lists follows and burials. */
#include "engine/tractor/fill.h"
#include "engine/tractor/moves.h"

static leitai_move *add_play(const seat_turn *turn, const play_duty *duty, leitai_cards chosen,
                             leitai_move *out) {
    *out = turn_move(turn, (leitai_cards){duty->forced.a | chosen.a, duty->forced.b | chosen.b});
    return out + 1;
}

/* Returns the end of the list, or NULL if it would pass the limit. */
static leitai_move *list_all(const seat_turn *turn, const play_duty *duty, leitai_move *out) {
    const leitai_move *limit = out + ALL_FOLLOWS_LIMIT;
    for (unsigned pairs = duty->pairs; 2 * pairs <= duty->count; pairs++) {
        pair_choices choices;
        tractor_choose_pairs(&turn->order, duty, pairs, &choices);
        for (unsigned i = 0; i < choices.count; i++) {
            const uint64_t paired = choices.faces[i];
            uint64_t singles[ALL_FOLLOWS_LIMIT + 1];
            const uint64_t *too_many = singles + (limit - out) + 1;
            const uint64_t *end =
                tractor_subsets(duty->pool.a & ~paired, duty->count - 2 * pairs, singles, too_many);
            if (end == too_many) {
                return NULL;
            }
            for (const uint64_t *single = singles; single < end; single++) {
                out = add_play(turn, duty, (leitai_cards){paired | *single, paired}, out);
            }
        }
    }
    return out;
}

static bool is_listed(const leitai_move *list, const leitai_move *end, leitai_cards cards) {
    bool listed = false;
    for (; list < end; list++) {
        listed |= same_cards(list->cards, cards);
    }
    return listed;
}

/* The lowest and the highest play of each kind that a player may be after: with any cards, with no
 * points, with points, with pairs of trumps, and out of each group. */
static leitai_move *list_some(const seat_turn *turn, const play_duty *duty, leitai_move *out) {
    const card_order *order = &turn->order;
    uint64_t kinds[4 + LEITAI_GROUPS] = {ALL_FACES, ~point_faces(), point_faces(),
                                         duty->pool.b & order->trumps};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        kinds[4 + group] = numbered_group(order, group);
    }
    pair_choices choices;
    tractor_choose_pairs(order, duty, duty->pairs, &choices);
    leitai_move *end = out;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        const uint64_t faces = kinds[kind] & duty->pool.a;
        if (!faces || (kind > 0 && faces == duty->pool.a)) {
            continue;
        }
        for (unsigned highest = 0; highest <= 1; highest++) {
            filling fill = filling_start(order, duty, &choices);
            tractor_fill_from(&fill, faces, highest);
            const leitai_cards play = tractor_fill_finish(&fill);
            if (!is_listed(out, end, play)) {
                *end++ = turn_move(turn, play);
            }
        }
    }
    return end;
}

leitai_moves tractor_list_follows(const seat_turn *turn, leitai_move *out) {
    const play_duty duty = turn_duty(turn);
    leitai_move *end = out;
    if (duty.count == 1) {
        for (uint64_t faces = duty.pool.a; faces; faces &= faces - 1) {
            end = add_play(turn, &duty, (leitai_cards){faces & -faces, 0}, end);
        }
    } else {
        end = list_all(turn, &duty, out);
    }
    const bool complete = end != NULL;
    if (!complete) {
        end = list_some(turn, &duty, out);
    }
    return (leitai_moves){out, (uint32_t)(end - out), complete};
}
