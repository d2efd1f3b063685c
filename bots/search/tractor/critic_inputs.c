#include "critic_inputs.h"

#include "../inputs.h"
#include "shapes.h"

INLINE void open_deal_read_body(const leitai_host *host, const leitai_sim *sim,
                                const leitai_view *view, open_deal *deal) {
    unsigned held = 0;
    unsigned played = 0;
    for (unsigned seat = 0; seat < 4; seat++) {
        deal->hands[seat] = host->sim_hand(sim, (view->seat + seat) % 4);
        held += leitai_tractor_points(deal->hands[seat]);
        played += leitai_tractor_points(view->played[seat]);
    }
    deal->points = view->points;
    deal->held = (uint8_t)held;
    deal->buried = (uint8_t)(200 - held - played);
    deal->dealer = (uint8_t)place_of(view, view->dealer);
}
FOR_EACH_CPU(open_deal_read,
             (const leitai_host *host, const leitai_sim *sim, const leitai_view *view,
              open_deal *deal),
             host, sim, view, deal)

/* One group, by seat. */
typedef struct holdings {
    leitai_cards cards[4];
    unsigned length[4];
    unsigned heights[4], pairs[4]; /* a bit for each height at which it has a card, and a pair */
    unsigned all_heights, all_pairs, points;
} holdings;

INLINE holdings holdings_of(const round_setting *setting, const open_deal *deal, unsigned group) {
    holdings all = {.points = 0};
    for (unsigned seat = 0; seat < 4; seat++) {
        const leitai_cards cards = leitai_tractor_only(deal->hands[seat], setting->faces[group]);
        for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
            const unsigned face = lowest_bit(rest);
            all.heights[seat] |= 1u << setting->height[face];
            all.pairs[seat] |= (unsigned)(cards.b >> face & 1) << setting->height[face];
        }
        all.cards[seat] = cards;
        all.length[seat] = leitai_tractor_size(cards);
        all.all_heights |= all.heights[seat];
        all.all_pairs |= all.pairs[seat];
        all.points += leitai_tractor_points(cards);
    }
    return all;
}

/* A bit for each seat that has a card at the greatest of these heights. */
INLINE feature top_seats(const holdings *group, unsigned heights) {
    const unsigned top = highest_bit(heights | 1);
    feature seats = {0, 16};
    for (unsigned seat = 0; seat < 4; seat++) {
        seats.value |= (group->heights[seat] >> top & 1) << seat;
    }
    return seats;
}

INLINE feature teams_of(feature seats) {
    return cross(flag(seats.value & 10), flag(seats.value & 5));
}

INLINE unsigned larger(unsigned x, unsigned y) {
    return x > y ? x : y;
}

/* A card's place is how many heights above it are still in play. Returns how many of the cards the
 * other team cannot top in the group, as singles or as pairs. */
INLINE unsigned put_cards(writer *out, const round_setting *setting, const holdings *group,
                          unsigned seat, unsigned places) {
    enum { RIVALS = 3, PAIR_PLACES = 4 };
    const leitai_cards cards = group->cards[seat];
    const unsigned rival_cards = group->heights[seat ^ 1] | group->heights[seat ^ 3];
    const unsigned rival_pairs = group->pairs[seat ^ 1] | group->pairs[seat ^ 3];
    unsigned masters = 0;
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned above = setting->height[face] + 1u;
        const unsigned pair = cards.b >> face & 1;
        const feature card = cross3(flag(pair), (feature){setting->fives[face], 3},
                                    capped(count_faces(group->all_heights >> above), places));
        put_one(out, cross(card, capped(count_faces(rival_cards >> above), RIVALS)).value);
        masters += (unsigned)((pair ? rival_pairs : rival_cards) >> above == 0) << pair;
    }
    out->base += 2 * 3 * places * RIVALS;
    for (uint64_t rest = cards.b; rest; rest &= rest - 1) {
        const unsigned above = setting->height[lowest_bit(rest)] + 1u;
        put_one(out, capped(count_faces(group->all_pairs >> above), PAIR_PLACES).value);
    }
    out->base += PAIR_PLACES;
    return masters;
}

/* The side suits share their rows. `trumps` is NULL for the trumps themselves. */
INLINE void describe_holdings(const round_setting *setting, const holdings *group,
                              const holdings *trumps, net_inputs *inputs) {
    const unsigned *length = group->length;
    writer out = {inputs->row, trumps ? CRITIC_TABLE_END : CRITIC_SUIT_END};
    for (unsigned seat = 0; seat < 4; seat++) {
        const unsigned masters = put_cards(&out, setting, group, seat, trumps ? 8 : 10);
        const unsigned links = group->pairs[seat] & group->pairs[seat] >> 1;
        const unsigned shorter = length[length[seat ^ 1] < length[seat ^ 3] ? seat ^ 1 : seat ^ 3];
        put_if(&out, links, flag(count_faces(links) > 1));
        put(&out, trumps
                      ? cross(capped(length[seat], 11), capped((trumps->length[seat] + 1) / 2, 3))
                      : capped(length[seat], 18));
        put(&out, cross(capped(masters, 6), capped(shorter, 5)));
        put(&out, cross(capped(leitai_tractor_points(group->cards[seat]) / 5, 6),
                        capped(length[seat], 6)));
    }
    const feature top = top_seats(group, group->all_heights);
    const unsigned lower = group->all_heights & ~(1u << highest_bit(group->all_heights | 1));
    put(&out, cross(top, teams_of(top_seats(group, lower))));
    put(&out, cross(teams_of(top), capped(group->points / 5, 11)));
    put(&out, cross(cross(capped(length[0], 3), capped(length[1], 3)),
                    cross(capped(length[2], 3), capped(length[3], 3))));
    finish(&out, trumps ? CRITIC_SUIT_END : CRITIC_TRUMPS_END, inputs);
}

INLINE void describe_whole(const open_deal *deal, const holdings *trumps, net_inputs *inputs) {
    const unsigned *length = trumps->length;
    const feature defends = flag(leader_defends(deal));
    writer out = {inputs->row, 0};
    for (unsigned seat = 0; seat < 4; seat++) {
        put(&out, capped(length[seat] < 6 ? length[seat] : 3 + length[seat] / 2, 11));
        put(&out, capped(count_faces(trumps->cards[seat].b), 3));
        put(&out, capped((leitai_tractor_points(deal->hands[seat]) + 5) / 10, 8));
    }
    /* Whose trumps last longer: 5 if neither team's. */
    const unsigned ours = larger(length[0], length[2]) + 5;
    const unsigned theirs = larger(length[1], length[3]);
    put(&out, cross(capped(larger(ours, theirs) - theirs, 11),
                    teams_of(top_seats(trumps, trumps->all_heights))));
    put(&out, (feature){deal->dealer, 4});
    put(&out, capped(leitai_tractor_size(deal->hands[0]) - 1, 25));
    put(&out, cross(defends, capped(deal->buried / 5u, 14)));
    put(&out, cross(defends, capped(deal->held / 5u, 41)));
    finish(&out, CRITIC_TABLE_END, inputs);
}

INLINE void describe_deal_body(const round_setting *setting, const open_deal *deal,
                               critic_inputs *inputs) {
    const holdings trumps = holdings_of(setting, deal, LEITAI_TRUMPS);
    describe_whole(deal, &trumps, &inputs->table);
    describe_holdings(setting, &trumps, NULL, &inputs->group[0]);
    inputs->groups = 1;
    for (unsigned suit = 0; suit < LEITAI_TRUMPS; suit++) {
        const holdings side = holdings_of(setting, deal, suit);
        if (side.all_heights) {
            describe_holdings(setting, &side, &trumps, &inputs->group[inputs->groups++]);
        }
    }
}
FOR_EACH_CPU(describe_deal,
             (const round_setting *setting, const open_deal *deal, critic_inputs *inputs), setting,
             deal, inputs)
