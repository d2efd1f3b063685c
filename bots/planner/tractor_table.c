#include "tractor_table.h"

static const uint64_t JOKERS = UINT64_C(3) << LEITAI_SMALL_JOKER;

/* Not libm's pow, whose last bit may differ between machines. */
static float power(float base, unsigned exponent) {
    float result = 1;
    for (; exponent > 0 && base > 1e-6f; exponent /= 2) {
        result *= exponent % 2 ? base : 1;
        base *= base;
    }
    return exponent > 0 ? 0 : result;
}

/* A follower who leaves the led group has run out of it; one who owes pairs has no more. */
static void read_history(tractor_table *table) {
    const leitai_view *view = table->view;
    unsigned group = 0;
    unsigned pairs_owed = 0;
    for (unsigned i = 0; i < view->history_len; i++) {
        const leitai_move *move = &view->history[i];
        if (move->phase == LEITAI_DECLARE) {
            table->declarer = move->seat;
        } else if (move->flags & (LEITAI_LED | LEITAI_THROW_FAILED)) {
            const bool owed = move->shape == LEITAI_PAIR || move->length > 1 ||
                              view->rules->following == LEITAI_FOLLOWING_STRICT;
            group = face_group(view, lowest_bit(move->cards.a));
            pairs_owed = owed && move->cards.b ? count_faces(move->cards.b) : 0;
        } else if (move->cards.a & ~table->faces[group]) {
            table->voids[move->seat] |= 1u << group;
        } else if (pairs_owed > 0 && count_faces(move->cards.b) < pairs_owed) {
            table->pairless[move->seat] |= 1u << group;
        }
    }
}

static void read_trick(tractor_table *table) {
    const leitai_view *view = table->view;
    if (view->phase != LEITAI_PLAY || view->leader == view->seat) {
        return;
    }
    table->lead = &view->history[view->trick_start];
    table->led_group = face_group(view, lowest_bit(table->lead->cards.a));
    table->played = (view->seat + 4u - view->leader) % 4;
    for (unsigned i = view->trick_start; i < view->history_len; i++) {
        table->trick_points += leitai_tractor_points(view->history[i].cards);
    }
}

/* How strongly a seat draws the unseen cards of a group. One that is void in some groups must hold
 * more of the rest, and the dealer and the declarer tend to be long in trumps. */
static void weigh_seat(const tractor_table *table, unsigned seat, float weight[LEITAI_GROUPS]) {
    const leitai_view *view = table->view;
    float reach = 0.01f;
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        weight[group] = table->voids[seat] >> group & 1 ? 0 : 1;
        if (group == LEITAI_TRUMPS) {
            weight[group] *=
                (seat == view->dealer ? 1.5f : 1) * (seat == table->declarer ? 1.3f : 1);
        }
        reach += weight[group] * (float)table->unseen[group];
    }
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        weight[group] *= (float)view->cards_left[seat] / reach;
    }
}

static void share_out_unseen(tractor_table *table) {
    const leitai_view *view = table->view;
    for (unsigned other = 0; other < OTHERS; other++) {
        weigh_seat(table, other_seat(table, other), table->share[other]);
    }
    const unsigned side_cards = leitai_tractor_size(view->unseen) - table->unseen[LEITAI_TRUMPS];
    const float buried = view->seat == view->dealer ? 0 : TRACTOR_KITTY / (float)(side_cards + 1);
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        float total = 1e-4f + (group == LEITAI_TRUMPS ? 0 : buried);
        for (unsigned other = 0; other < OTHERS; other++) {
            total += table->share[other][group];
        }
        for (unsigned other = 0; other < OTHERS; other++) {
            const float share = table->share[other][group] / total;
            table->share[other][group] = share;
            table->void_chance[other][group] = power(1 - share, table->unseen[group]);
        }
    }
}

static float guess_kitty_points(const leitai_view *view) {
    if (view->seat == view->dealer) {
        return (float)leitai_tractor_points(view->kitty);
    }
    return TRACTOR_KITTY * (float)leitai_tractor_points(view->unseen) /
           (float)leitai_tractor_size(view->unseen);
}

void table_read(tractor_table *table, const leitai_host *host, const leitai_view *view) {
    *table = (tractor_table){.host = host, .view = view, .declarer = LEITAI_NONE};
    for (unsigned group = 0; group < LEITAI_GROUPS; group++) {
        table->faces[group] = leitai_tractor_group_faces(group, view->trump, view->level);
        table->held[group] = count_among(view->hand, table->faces[group]);
        table->unseen[group] = count_among(view->unseen, table->faces[group]);
    }
    read_history(table);
    read_trick(table);
    share_out_unseen(table);
    table->kitty_points = guess_kitty_points(view);
}

uint64_t table_faces_above(const tractor_table *table, unsigned face) {
    const leitai_view *view = table->view;
    const uint64_t later = ~UINT64_C(1) << face;
    const uint64_t bit = UINT64_C(1) << face;
    const uint64_t levels = leitai_tractor_rank_faces(view->level);
    if (bit & levels) {
        const bool lesser = view->trump < LEITAI_NO_TRUMP && face / 13 != view->trump;
        return JOKERS | (lesser ? UINT64_C(1) << (13 * view->trump + view->level) : 0);
    }
    if (bit & table->faces[LEITAI_TRUMPS]) {
        return (table->faces[LEITAI_TRUMPS] & later) | (bit & JOKERS ? 0 : levels);
    }
    return table->faces[face / 13] & later;
}

unsigned table_top_face(const tractor_table *table, uint64_t faces) {
    uint64_t higher =
        faces & table->faces[LEITAI_TRUMPS] ? faces & table->faces[LEITAI_TRUMPS] : faces;
    unsigned top;
    do {
        top = highest_bit(higher);
        higher &= table_faces_above(table, top);
    } while (higher);
    return top;
}

float table_holds_card(const tractor_table *table, unsigned other, unsigned group, uint64_t faces) {
    return 1 - power(1 - table->share[other][group], count_among(table->view->unseen, faces));
}

float table_holds_pair(const tractor_table *table, unsigned other, unsigned group, uint64_t faces) {
    if (table->pairless[other_seat(table, other)] >> group & 1) {
        return 0;
    }
    const float share = table->share[other][group];
    return 1 - power(1 - share * share, count_faces(table->view->unseen.b & faces));
}
