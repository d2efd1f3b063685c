#include "engine/tractor/evidence.h"

#include "engine/random.h"
#include "engine/tractor/throw.h"

static leitai_cards larger_of(leitai_cards x, leitai_cards y) {
    return (leitai_cards){x.a | y.a, x.b | y.b};
}

static bool failed(const leitai_move *move) {
    return move->flags & LEITAI_THROW_FAILED;
}

/* The part that a failed throw had to lead from. Its lead is the history's next entry. */
static lead_part forced_part(const card_order *order, const leitai_move *tried) {
    lead_part parts[MAX_PARTS];
    unsigned index = tractor_split(order, tried->cards, parts) - 1;
    while (index > 0 && !(parts[index].cards.a & tried[1].cards.a)) {
        index--;
    }
    return parts[index];
}

/* Nobody beats a part of a throw that stood, or one that a failed throw would rather have led. */
static void note_throw(const leitai_view *view, const card_order *order, const leitai_move *move,
                       hand_evidence *evidence) {
    lead_part parts[MAX_PARTS];
    const unsigned count = tractor_split(order, move->cards, parts);
    const lead_part forced = failed(move) ? forced_part(order, move) : parts[0];
    leitai_cards possible = WHOLE_PACK;
    for (const lead_part *part = parts; part < parts + count; part++) {
        if (part->pairs <= 1 &&
            (!failed(move) || tractor_forced_before(view->rules, part, &forced))) {
            const uint64_t above = faces_above(order, part->top) & group_of(order, part->cards.a);
            possible.a &= part->pairs ? ALL_FACES : ~above;
            possible.b &= ~above;
        }
    }
    for (unsigned seat = next_seat(move->seat); seat != move->seat; seat = next_seat(seat)) {
        evidence->at_most[seat].a &= possible.a;
        evidence->at_most[seat].b &= possible.b;
    }
}

/* Narrows what the seat held just before it followed. True if the play is a clue as well. */
static bool note_follow(const leitai_rules *rules, const lead_form *lead, leitai_cards play,
                        leitai_cards *at_most) {
    if (play.a & ~lead->group) {
        at_most->a &= ~lead->group | play.a;
        at_most->b &= ~lead->group | play.b;
        return false;
    }
    const unsigned asked = pairs_asked(rules, lead);
    if (asked && face_count(play.b) < asked) {
        at_most->b &= ~lead->group | play.b;
        return false;
    }
    return lead->tractors != 0;
}

void tractor_gather_evidence(const leitai_view *view, hand_evidence *evidence) {
    const card_order order = table_order(view);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        evidence->at_least[seat] = NO_CARDS;
        evidence->at_most[seat] = WHOLE_PACK;
    }
    evidence->dealer_kept =
        view->flipped == LEITAI_NONE ? NO_CARDS : leitai_tractor_card(view->flipped);
    evidence->clue_count = 0;
    lead_form lead = {0};
    for (unsigned i = 0; i < view->history_len; i++) {
        const leitai_move *move = &view->history[i];
        leitai_cards *at_least = &evidence->at_least[move->seat];
        leitai_cards *at_most = &evidence->at_most[move->seat];
        bool clue = false;
        if (move->phase == LEITAI_DECLARE) {
            const bool buries = move->seat == view->dealer && view->phase != LEITAI_DECLARE;
            leitai_cards *shown = buries ? &evidence->dealer_kept : at_least;
            *shown = larger_of(*shown, move->cards);
            continue;
        }
        if (move->shape == LEITAI_THROW) {
            note_throw(view, &order, move, evidence);
            clue = failed(move) || move->length > 1;
        }
        if (move->flags & LEITAI_LED) {
            lead = lead_form_of(&order, move);
        } else if (!failed(move)) {
            clue = note_follow(view->rules, &lead, move->cards, at_most);
        }
        if (clue) {
            evidence->clues[evidence->clue_count++] = (uint8_t)i;
        }
        if (failed(move)) {
            *at_least = larger_of(*at_least, move->cards);
            continue;
        }
        *at_least = leitai_tractor_remove(*at_least, move->cards);
        *at_most = leitai_tractor_remove(*at_most, move->cards);
        if (move->seat == view->dealer) {
            evidence->dealer_kept = leitai_tractor_remove(evidence->dealer_kept, move->cards);
        }
    }
}

/* Gives back to the hands what was played in the history's entries from `first` up to `end`. */
static void take_back(const leitai_view *view, unsigned first, unsigned end,
                      leitai_cards hands[SEATS]) {
    for (const leitai_move *move = view->history + first; move < view->history + end; move++) {
        if (!failed(move)) {
            hands[move->seat] = leitai_tractor_add(hands[move->seat], move->cards);
        }
    }
}

/* `hands` are as they were just before the move. */
static bool fits_clue(const leitai_rules *rules, const card_order *order, const leitai_move *move,
                      const leitai_cards hands[SEATS]) {
    if (move->shape == LEITAI_THROW) {
        const throw_result result = tractor_throw(rules, order, move->cards, hands, move->seat);
        return same_cards(result.led, failed(move) ? move[1].cards : move->cards);
    }
    const leitai_move *lead = move;
    while (!(lead->flags & LEITAI_LED)) {
        lead--;
    }
    const lead_form form = lead_form_of(order, lead);
    const play_duty duty = tractor_follow_duty(rules, order, &form, hands[move->seat]);
    return tractor_check_duty(order, &duty, move->cards) == ALLOWED;
}

bool tractor_fits_clues(const leitai_view *view, const hand_evidence *evidence,
                        const leitai_cards hands[SEATS]) {
    const card_order order = table_order(view);
    leitai_cards then[SEATS] = {hands[0], hands[1], hands[2], hands[3]};
    unsigned end = view->history_len;
    for (unsigned i = evidence->clue_count; i-- > 0;) {
        take_back(view, evidence->clues[i], end, then);
        end = evidence->clues[i];
        if (!fits_clue(view->rules, &order, &view->history[end], then)) {
            return false;
        }
    }
    return true;
}

/* The most that a hidden seat can hold, given what the others must. */
static leitai_cards possible_hand(const leitai_view *view, const hand_evidence *evidence,
                                  unsigned seat) {
    leitai_cards unclaimed = view->unseen;
    for (unsigned other = 0; other < SEATS; other++) {
        if (other != seat && other != view->seat) {
            unclaimed = leitai_tractor_remove(unclaimed, evidence->at_least[other]);
        }
    }
    const leitai_cards at_most = evidence->at_most[seat];
    return (leitai_cards){unclaimed.a & at_most.a, unclaimed.b & at_most.b};
}

/* Drops cards at random for as long as the rest, with `sure`, still beat the part. */
static leitai_cards least_stopper(const card_order *order, const lead_part *part, leitai_cards sure,
                                  leitai_cards cards, uint64_t *rng) {
    for (uint64_t untried = cards.a; untried;) {
        uint64_t faces = untried;
        for (uint32_t skip = random_below(rng, face_count(untried)); skip > 0; skip--) {
            faces &= faces - 1;
        }
        const leitai_cards card = leitai_tractor_card(first_bit(faces));
        const leitai_cards fewer = leitai_tractor_remove(cards, card);
        const bool spare = tractor_beats_part(order, leitai_tractor_add(sure, fewer), part);
        cards = spare ? fewer : cards;
        untried &= spare ? cards.a : ~card.a;
    }
    return cards;
}

static void guess_stopper(const leitai_view *view, unsigned index, hand_evidence *evidence,
                          uint64_t *rng) {
    const card_order order = table_order(view);
    const leitai_move *tried = &view->history[index];
    const lead_part part = forced_part(&order, tried);
    leitai_cards sure[SEATS];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        sure[seat] = seat == view->seat ? view->hand : evidence->at_least[seat];
    }
    take_back(view, index, view->history_len, sure);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        if (seat != tried->seat && tractor_beats_part(&order, sure[seat], &part)) {
            return;
        }
    }
    const unsigned first = random_below(rng, SEATS - 1);
    for (unsigned i = 0; i < SEATS - 1; i++) {
        const unsigned seat = (tried->seat + 1 + (first + i) % (SEATS - 1)) % SEATS;
        leitai_cards *at_least = &evidence->at_least[seat];
        const leitai_cards more = leitai_tractor_only(
            leitai_tractor_remove(possible_hand(view, evidence, seat), *at_least),
            group_of(&order, part.cards.a));
        if (seat != view->seat &&
            tractor_beats_part(&order, leitai_tractor_add(sure[seat], more), &part)) {
            *at_least =
                leitai_tractor_add(*at_least, least_stopper(&order, &part, sure[seat], more, rng));
            return;
        }
    }
}

void tractor_guess_stoppers(const leitai_view *view, hand_evidence *evidence, uint64_t *rng) {
    for (unsigned i = evidence->clue_count; i-- > 0;) {
        if (failed(&view->history[evidence->clues[i]])) {
            guess_stopper(view, evidence->clues[i], evidence, rng);
        }
    }
}
