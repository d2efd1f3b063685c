#include "evidence.h"

#include "../chance.h"

void dz_gather_evidence(dz_evidence *self, const mind *nets, dz_referee *referee,
                        const leitai_view *view) {
    const dz_table now = dz_table_of_view(view);
    net_run run;
    self->nets = nets;
    self->referee = referee;
    self->next_seat = dz_next(now.seat);
    self->clues = 0;
    dz_form_belief(nets, &now, &run, &self->belief);
    for (unsigned turn = view->history_len; turn-- > 0 && self->clues < DZ_MAX_CLUES;) {
        const leitai_move *move = &view->history[turn];
        if (move->phase == LEITAI_PLAY && move->seat != view->seat) {
            const dz_table then = dz_table_before(view, turn);
            self->order[self->clues] = (uint8_t)self->clues;
            self->clue[self->clues++] =
                (dz_clue){then, move->cards.a, now.played[then.seat] - then.played[then.seat]};
        }
    }
}

/* Of a move that is worth so much less than the best. Other bots have other habits, so the tail is
 * long. */
static float odds_of_move(float loss) {
    return 0.9f * net_exp(-loss / 0.02f) + 0.1f * net_exp(-loss / 0.1f);
}

/* That the seat made this move, if it now holds `hand`. */
static float chance_of_clue(dz_evidence *self, dz_clue *clue, uint64_t hand) {
    const float least = 0.004f;
    dz_table *table = &clue->table;
    hand += clue->since;
    if (!clue->cards && dz_legal_moves(self->referee, hand, &table->last).count == 1) {
        return 1;
    }
    dz_choices choices;
    table->plan[table->seat] = dz_recall_plan(self->referee, hand);
    dz_rank_moves(self->nets, self->referee, table, &choices);
    float total = 0, made = 0;
    for (const dz_choice *at = choices.choice; at < choices.choice + choices.count; at++) {
        const float odds = odds_of_move(choices.ranked[0]->worth - at->worth);
        total += odds;
        made += at->move.cards.a == clue->cards ? odds : 0;
    }
    return least + (1 - least) * made / total;
}

/* `weight` times the chance of all the clues, or anything below `bar` once it is sure to be. */
static double weigh_hand(dz_evidence *self, uint64_t hand, double weight, double bar) {
    for (unsigned i = 0; i < self->clues && weight > bar; i++) {
        const uint8_t number = self->order[i];
        dz_clue *clue = &self->clue[number];
        const bool is_next = clue->table.seat == self->next_seat;
        const float chance =
            chance_of_clue(self, clue, is_next ? hand : self->belief.unseen - hand);
        weight *= chance;
        if (chance < 0.1f) {
            self->order[i] = self->order[i / 2];
            self->order[i / 2] = number;
        }
    }
    return weight;
}

/* Priority sampling: the greatest weight wins, after each is divided by a random share. */
uint64_t dz_draw_likely_hand(dz_evidence *self, unsigned draws, uint64_t *rng) {
    const leitai_host *host = self->referee->host;
    if (draws == 1 || self->clues == 0) {
        return dz_draw_hand(host, &self->belief, rng);
    }
    uint64_t best = 0;
    double bar = 0;
    for (unsigned i = 0; i < draws; i++) {
        const uint64_t hand = dz_draw_hand(host, &self->belief, rng);
        const double prior = dz_deal_over_belief(&self->belief, hand);
        const double weight = weigh_hand(self, hand, prior / (1 - random_share(host, rng)), bar);
        self->referee->effort += 2;
        best = weight > bar ? hand : best;
        bar = weight > bar ? weight : bar;
    }
    return best;
}
