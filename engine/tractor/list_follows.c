/* Lists follows and burials. */
#include "engine/tractor/fill.h"
#include "engine/tractor/moves.h"

enum { MIXED_PLAYS = 3 };

/* Returns how many plays there are, or 0 if they would pass the limit. */
static uint32_t list_all(const seat_turn *turn, const play_duty *duty, leitai_move *out) {
    uint32_t count = 0;
    for (unsigned pairs = duty->pairs; 2 * pairs <= duty->count; pairs++) {
        pair_choices choices;
        tractor_choose_pairs(turn->order, duty, pairs, &choices);
        for (unsigned i = 0; i < choices.count; i++) {
            const leitai_cards paired =
                leitai_tractor_add(duty->forced, pairs_of(choices.faces[i]));
            uint64_t singles[ALL_FOLLOWS_LIMIT + 1];
            const unsigned found =
                tractor_subsets(duty->pool.a & ~paired.a, duty->count - 2 * pairs, singles,
                                ALL_FOLLOWS_LIMIT + 1 - count);
            if (count + found > ALL_FOLLOWS_LIMIT) {
                return 0;
            }
            for (unsigned j = 0; j < found; j++) {
                write_move(turn, (leitai_cards){paired.a | singles[j], paired.b}, &out[count++]);
            }
        }
    }
    return count;
}

typedef struct selection {
    const seat_turn *turn;
    const play_duty *duty;
    pair_choices choices;
    sorted_cards pool;
    leitai_move *list;
    uint32_t count;
} selection;

/* Lists the play that takes what it can of the wanted faces, going through the sorted pool from
 * `first` in steps of `step`. */
static void select_play(selection *plays, uint64_t wanted, unsigned first, int step) {
    filling fill = filling_start(plays->duty, &plays->choices);
    for (unsigned i = first; i < plays->pool.count && fill.missing; i += (unsigned)step) {
        fill_card(&fill, plays->pool.face[i], wanted);
    }
    const leitai_cards play = fill_up(&fill, &plays->pool);
    bool listed = false;
    for (uint32_t i = 0; i < plays->count; i++) {
        listed |= same_cards(plays->list[i].cards, play);
    }
    write_move(plays->turn, play, &plays->list[plays->count]);
    plays->count += !listed;
}

/* The plays that a bot may be after, and then some that mix low cards with high ones. */
static leitai_moves list_some(const seat_turn *turn, const play_duty *duty, leitai_move *out) {
    selection plays;
    plays.turn = turn;
    plays.duty = duty;
    plays.list = out;
    plays.count = 0;
    tractor_choose_pairs(turn->order, duty, duty->pairs, &plays.choices);
    tractor_sort(turn->order, duty->pool, &plays.pool);
    const unsigned highest = plays.pool.count - 1;
    const uint64_t trumps = turn->order->trumps & duty->pool.a;

    select_play(&plays, ~point_faces(), 0, 1);
    select_play(&plays, ALL_FACES, highest, -1);
    if (trumps && !duty->forced.a) {
        select_play(&plays, trumps, 0, 1);
    }
    if (turn->table->phase == LEITAI_PLAY) {
        select_play(&plays, point_faces(), 0, 1);
        select_play(&plays, trumps & duty->pool.b, highest, -1);
    }
    const unsigned stride = plays.pool.count / duty->count;
    for (unsigned i = 0; i < MIXED_PLAYS && i < stride; i++) {
        select_play(&plays, ALL_FACES, highest - i, -(int)(stride - i));
    }
    return (leitai_moves){out, plays.count, false};
}

leitai_moves tractor_list_follows(const seat_turn *turn, leitai_move *out) {
    const play_duty duty = turn_duty(turn);
    const uint32_t count = turn->table->phase == LEITAI_BURY ? 0 : list_all(turn, &duty, out);
    return count ? (leitai_moves){out, count, true} : list_some(turn, &duty, out);
}
