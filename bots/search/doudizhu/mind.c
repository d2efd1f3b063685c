#include "mind.h"

const net_shape dz_shapes[NETS] = {
    [POLICY] = {DZ_PUBLIC_ROWS + DZ_CHOICE_ROWS, 2 * DZ_SEATS, NET_NARROW, 1},
    [CRITIC] = {DZ_OPEN_ROWS, 2 * DZ_SEATS, NET_BROAD, 2},
    [BELIEF] = {DZ_PUBLIC_ROWS, DZ_SEATS, NET_BROAD, DZ_BELIEF_OUTPUTS},
};

static unsigned head_of(const dz_table *table) {
    return 2u * table->seat + (table->last.cards.a != 0);
}

/* Lower is better: the plan's cost, then the lower kickers. */
static int untidiness(const leitai_move *move, const dz_plan *after) {
    const uint64_t kickers = move->cards.a & ~(15 * dz_layer(move->cards.a, 3));
    const bool has_kickers = kickers && kickers != move->cards.a;
    return 16 * after->cost + (has_kickers ? (int)dz_highest(kickers) : 0);
}

static bool same_body(const leitai_move *x, const leitai_move *y) {
    return x->shape == y->shape && x->length == y->length && x->rank == y->rank;
}

/* Keeps the moves that leave the best hands, and no more than two with one body. A pass, a bomb and
 * going out are always kept. */
static void shortlist(dz_referee *referee, const dz_table *table, dz_choices *choices) {
    const dz_plan *now = &table->plan[table->seat];
    const leitai_moves legal = dz_legal_moves(referee, now->hand, &table->last);
    int key[DZ_MAX_CHOICES];
    choices->count = 0;
    for (const leitai_move *move = legal.move; move < legal.move + legal.count; move++) {
        const dz_plan after =
            move->cards.a ? dz_recall_plan(referee, now->hand - move->cards.a) : *now;
        if (after.hand == 0 && (dz_is_bomb(move) || !dz_bombs(now->hand))) {
            choices->choice[0].move = *move;
            choices->choice[0].after = after;
            choices->count = 1;
            return;
        }
        const bool kept = !move->cards.a || dz_is_bomb(move) || after.hand == 0;
        const int own = kept ? INT16_MIN : untidiness(move, &after);
        unsigned twins = 0;
        for (unsigned i = 0; move->shape > LEITAI_TRIO && i < choices->count; i++) {
            twins += same_body(&choices->choice[i].move, move);
        }
        unsigned slot = choices->count;
        if (twins == 2 || slot == DZ_MAX_CHOICES) {
            int worst = own;
            for (unsigned i = 0; i < choices->count; i++) {
                if (key[i] > worst && (twins < 2 || same_body(&choices->choice[i].move, move))) {
                    worst = key[i];
                    slot = i;
                }
            }
            if (slot == choices->count) {
                continue;
            }
        } else {
            choices->count++;
        }
        key[slot] = own;
        choices->choice[slot].move = *move;
        choices->choice[slot].after = after;
    }
}

void dz_rank_moves(const mind *nets, dz_referee *referee, const dz_table *table,
                   dz_choices *choices) {
    const network *net = &nets->net[POLICY];
    shortlist(referee, table, choices);
    referee->effort += choices->count + 2;
    choices->ranked[0] = &choices->choice[0];
    choices->choice[0].worth = 0;
    if (choices->count == 1) {
        return;
    }
    net_layer known;
    dz_describe_public(table, &choices->known);
    net_add_rows(net, &choices->known, NULL, &known);
    for (unsigned i = 0; i < choices->count; i++) {
        dz_choice *choice = &choices->choice[i];
        dz_describe_choice(table, &choice->move, &choice->after, &choice->run.inputs);
        choice->run.head = head_of(table);
        net_run_all(net, &known, &choice->run, &choice->worth);
        unsigned place = i;
        for (; place > 0 && choices->ranked[place - 1]->worth < choice->worth; place--) {
            choices->ranked[place] = choices->ranked[place - 1];
        }
        choices->ranked[place] = choice;
    }
}

dz_outlook dz_appraise(const mind *nets, const dz_table *table, net_run *run) {
    const float stake = (float)(1u << table->bombs);
    if (dz_is_over(table)) {
        const float win = table->last.seat == 0 ? 1 : -1;
        return (dz_outlook){win, stake * win};
    }
    float outputs[2];
    dz_describe_open(table, &run->inputs);
    run->head = head_of(table);
    net_run_all(&nets->net[CRITIC], NULL, run, outputs);
    const float win = 2 * net_chance(outputs[0]) - 1;
    /* With no bomb left, the score is the win. */
    return (dz_outlook){win, stake * (win + (dz_any_bombs(table) ? outputs[1] : 0))};
}
