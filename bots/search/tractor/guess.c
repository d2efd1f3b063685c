#include "guess.h"

static void add_pile(tractor_guess *guess, const round_setting *setting, unsigned pile,
                     leitai_cards cards) {
    for (; cards.a; cards = (leitai_cards){cards.b, 0}) {
        for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
            const unsigned face = lowest_bit(rest);
            guess->face[guess->count] = (uint8_t)face;
            guess->pile[guess->count++] = (uint8_t)pile;
            guess->copies[pile][face]++;
            guess->length[pile][setting->group[face]]++;
        }
    }
}

void guess_read(tractor_guess *guess, const seat_sight *sight, const leitai_sim *sim) {
    const leitai_view *view = sight->table.view;
    leitai_cards buried = view->unseen;
    *guess = (tractor_guess){0};
    for (unsigned pile = 1; pile < PILES; pile++) {
        const leitai_cards hand = sight->setting->host->sim_hand(sim, (view->seat + pile) % 4);
        add_pile(guess, sight->setting, pile, hand);
        buried = leitai_tractor_remove(buried, hand);
    }
    add_pile(guess, sight->setting, 0, buried);
}

/* A pile's weight with a card over its weight without, where it has so many others of the kind. */
static inline float card_ratio(const tractor_belief *belief, unsigned pile, unsigned face,
                               unsigned copies, unsigned group, unsigned length) {
    return belief->copy_ratio[pile][face][copies] *
           belief->length_ratio[pile][group][length < LENGTHS ? length : LENGTHS - 1];
}

/* Multiplies in what a pile gains and loses by giving `out` for `in`. */
static inline void weigh_trade(const tractor_guess *guess, const round_setting *setting,
                               const tractor_belief *belief, unsigned pile, unsigned out,
                               unsigned in, float *gain, float *loss) {
    const unsigned out_group = setting->group[out];
    const unsigned in_group = setting->group[in];
    const unsigned left = guess->copies[pile][out] - 1u;
    *loss *= card_ratio(belief, pile, out, left, out_group, guess->length[pile][out_group] - 1u);
    *gain *= card_ratio(belief, pile, in, guess->copies[pile][in], in_group,
                        guess->length[pile][in_group] - (unsigned)(in_group == out_group)) *
             (float)(left >= leitai_tractor_count(belief->shown[pile], out));
}

static inline void trade(tractor_guess *guess, const round_setting *setting, unsigned pile,
                         unsigned out, unsigned in) {
    guess->copies[pile][out]--;
    guess->copies[pile][in]++;
    guess->length[pile][setting->group[out]]--;
    guess->length[pile][setting->group[in]]++;
}

void guess_stir(tractor_guess *guess, const round_setting *setting, const tractor_belief *belief,
                unsigned sweeps, uint64_t *rng) {
    enum { SHARES = 1 << 16 };
    for (unsigned sweep = 0; sweep < sweeps; sweep++) {
        for (unsigned one = 0; one < guess->count; one++) {
            const uint32_t drawn = setting->host->random_below(rng, guess->count * SHARES);
            const unsigned other = drawn / SHARES;
            const unsigned x = guess->face[one];
            const unsigned y = guess->face[other];
            if (x == y || guess->pile[one] == guess->pile[other]) {
                continue;
            }
            float gain = SHARES;
            float loss = (float)(drawn % SHARES);
            weigh_trade(guess, setting, belief, guess->pile[one], x, y, &gain, &loss);
            weigh_trade(guess, setting, belief, guess->pile[other], y, x, &gain, &loss);
            if (gain > loss) {
                trade(guess, setting, guess->pile[one], x, y);
                trade(guess, setting, guess->pile[other], y, x);
                guess->face[one] = (uint8_t)y;
                guess->face[other] = (uint8_t)x;
            }
        }
    }
}

static void guess_write(const tractor_guess *guess, const seat_sight *sight, leitai_sim *sim) {
    const leitai_view *view = sight->table.view;
    leitai_cards hands[4] = {{0}};
    for (unsigned i = 0; i < guess->count; i++) {
        leitai_cards *hand = &hands[(view->seat + guess->pile[i]) % 4];
        *hand = leitai_tractor_add(*hand, leitai_tractor_card(guess->face[i]));
    }
    hands[view->seat] = view->hand;
    sight->setting->host->sim_set(sim, view, hands);
}

/* Each starts from a new deal of the host's. Once seats have shown voids, swaps cannot reach every
 * deal, so one long chain of them would repeat itself. */
void guess_deal(const seat_sight *sight, const tractor_belief *belief, uint64_t *rng,
                leitai_sim *sim) {
    enum { SWEEPS = 16 };
    tractor_guess guess;
    sight->setting->host->sim_deal(sim, sight->table.view, rng);
    guess_read(&guess, sight, sim);
    guess_stir(&guess, sight->setting, belief, SWEEPS, rng);
    guess_write(&guess, sight, sim);
}
