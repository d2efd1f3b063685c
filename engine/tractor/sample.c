#include "engine/tractor/sample.h"

#include "engine/random.h"
#include "engine/tractor/evidence.h"

/* Plain tries keep the odds natural; the later ones force cards that explain failed throws. */
enum { PLAIN_TRIES = 8, MAX_TRIES = 400 };

/* Four piles are dealt to: the three hidden hands, and in the viewer's own place the cards that no
 * seat holds. Sets of piles are bit masks. */
enum { ALL_PILES = (1 << SEATS) - 1 };

typedef struct placed_card {
    uint8_t face, piles, pile; /* where it may go, and where it is */
} placed_card;

typedef struct dealing {
    leitai_cards pile[SEATS], at_most[SEATS];
    unsigned room[SEATS];
    unsigned count;
    placed_card cards[PACK_SIZE];
    uint64_t *rng;
} dealing;

static unsigned piles_taking(const dealing *deal, unsigned face) {
    unsigned piles = 0;
    for (unsigned pile = 0; pile < SEATS; pile++) {
        const leitai_cards more = leitai_tractor_remove(deal->at_most[pile], deal->pile[pile]);
        piles |= (unsigned)(more.a >> face & 1) << pile;
    }
    return piles;
}

/* One of the piles, with odds by the room in each; SEATS if they are all full. */
static unsigned pick_pile(const dealing *deal, unsigned piles) {
    unsigned up_to[SEATS];
    unsigned total = 0;
    for (unsigned pile = 0; pile < SEATS; pile++) {
        total += piles >> pile & 1 ? deal->room[pile] : 0;
        up_to[pile] = total;
    }
    if (!total) {
        return SEATS;
    }
    const unsigned place = random_below(deal->rng, total);
    return (unsigned)((place >= up_to[0]) + (place >= up_to[1]) + (place >= up_to[2]));
}

static void put(dealing *deal, unsigned face, unsigned pile) {
    deal->pile[pile] = leitai_tractor_add(deal->pile[pile], leitai_tractor_card(face));
    deal->room[pile]--;
}

/* Finds room for a card in one of the piles outside `tried`, if need be by moving a card from there
 * to another pile, and so on. Returns the pile, or SEATS. */
static unsigned find_room(dealing *deal, const placed_card *card, unsigned *tried) {
    const unsigned piles = card->piles & piles_taking(deal, card->face) & ~*tried;
    const unsigned open = pick_pile(deal, piles);
    if (open < SEATS || !piles) {
        return open;
    }
    *tried |= piles;
    const unsigned first = random_below(deal->rng, deal->count + 1);
    for (unsigned i = 0; i < deal->count; i++) {
        placed_card *other = &deal->cards[(first + i) % deal->count];
        const unsigned from = other->pile;
        const unsigned to = piles >> from & 1 ? find_room(deal, other, tried) : SEATS;
        if (to < SEATS) {
            deal->pile[from] =
                leitai_tractor_remove(deal->pile[from], leitai_tractor_card(other->face));
            deal->room[from]++;
            put(deal, other->face, to);
            other->pile = (uint8_t)to;
            return from;
        }
    }
    return SEATS;
}

static bool place_all(dealing *deal, leitai_cards cards, unsigned piles) {
    for (; cards.a; cards = (leitai_cards){cards.b, 0}) {
        for (uint64_t faces = cards.a; faces; faces &= faces - 1) {
            placed_card card = {.face = (uint8_t)first_bit(faces), .piles = (uint8_t)piles};
            unsigned tried = 0;
            card.pile = (uint8_t)find_room(deal, &card, &tried);
            if (card.pile == SEATS) {
                return false;
            }
            put(deal, card.face, card.pile);
            deal->cards[deal->count++] = card;
        }
    }
    return true;
}

/* The cards that any pile can take go last, and simply fill the room that is left. */
static void deal_freely(dealing *deal, leitai_cards cards) {
    for (; cards.a; cards = (leitai_cards){cards.b, 0}) {
        for (uint64_t faces = cards.a; faces; faces &= faces - 1) {
            put(deal, first_bit(faces), pick_pile(deal, ALL_PILES) % SEATS);
        }
    }
}

/* Gives each pile the cards that it must have, and leaves the others in `rest`. */
static bool start_dealing(dealing *deal, const leitai_view *view, const hand_evidence *evidence,
                          leitai_cards *rest) {
    unsigned spare = card_count(view->unseen);
    *rest = view->unseen;
    for (unsigned seat = next_seat(view->seat); seat != view->seat; seat = next_seat(seat)) {
        const leitai_cards known = evidence->at_least[seat];
        if (!holds(*rest, known) || card_count(known) > view->cards_left[seat]) {
            return false;
        }
        *rest = leitai_tractor_remove(*rest, known);
        deal->pile[seat] = known;
        deal->at_most[seat] = evidence->at_most[seat];
        deal->room[seat] = view->cards_left[seat] - card_count(known);
        spare -= view->cards_left[seat];
    }
    deal->pile[view->seat] = NO_CARDS;
    deal->at_most[view->seat] = WHOLE_PACK;
    deal->room[view->seat] = spare;
    deal->count = 0;
    return true;
}

/* Keeps to the evidence's bounds, or returns false and leaves `hands` alone. */
static bool deal_within(const leitai_view *view, const hand_evidence *evidence, uint64_t *rng,
                        leitai_cards hands[SEATS]) {
    dealing deal;
    deal.rng = rng;
    leitai_cards rest;
    if (!start_dealing(&deal, view, evidence, &rest)) {
        return false;
    }
    if (evidence->dealer_kept.a && view->dealer != view->seat) {
        const leitai_cards kept =
            leitai_tractor_remove(evidence->dealer_kept, deal.pile[view->dealer]);
        if (!holds(rest, kept) || !place_all(&deal, kept, 1u << view->dealer | 1u << view->seat)) {
            return false;
        }
        rest = leitai_tractor_remove(rest, kept);
    }
    uint64_t once_barred = 0;
    uint64_t twice_barred = 0;
    for (unsigned pile = 0; pile < SEATS; pile++) {
        const leitai_cards more = leitai_tractor_remove(deal.at_most[pile], deal.pile[pile]);
        const uint64_t barred = leitai_tractor_remove(rest, more).a;
        twice_barred |= once_barred & barred;
        once_barred |= barred;
    }
    /* The cards with the fewest places go first. */
    if (!place_all(&deal, leitai_tractor_only(rest, twice_barred), ALL_PILES) ||
        !place_all(&deal, leitai_tractor_only(rest, once_barred & ~twice_barred), ALL_PILES)) {
        return false;
    }
    deal_freely(&deal, leitai_tractor_only(rest, ~once_barred));
    for (unsigned seat = 0; seat < SEATS; seat++) {
        hands[seat] = seat == view->seat ? view->hand : deal.pile[seat];
    }
    return true;
}

void tractor_sample_hands(const leitai_view *view, uint64_t *rng, leitai_cards hands[SEATS]) {
    hand_evidence evidence;
    tractor_gather_evidence(view, &evidence);
    bool dealt = false;
    for (unsigned tries = 0; tries < MAX_TRIES; tries++) {
        hand_evidence guess = evidence;
        if (tries >= PLAIN_TRIES) {
            tractor_guess_stoppers(view, &guess, rng);
        }
        if (deal_within(view, &guess, rng, hands)) {
            dealt = true;
            if (tractor_fits_clues(view, &evidence, hands)) {
                return;
            }
        }
    }
    if (!dealt) {
        /* No real game gives such a view, but one that a bot has edited still gets a deal. */
        const hand_evidence none = {.at_most = {WHOLE_PACK, WHOLE_PACK, WHOLE_PACK, WHOLE_PACK}};
        deal_within(view, &none, rng, hands);
    }
}
