#include "tests/oracle/tractor_rules.h"

enum { FACES = LEITAI_FACES, BJ = LEITAI_SMALL_JOKER, TRUMPS = LEITAI_TRUMPS };

typedef struct lengths {
    int count, of[FACES];
} lengths;

pile pile_of(leitai_cards cards) {
    pile result;
    for (int face = 0; face < FACES; face++) {
        result.copies[face] = (int)leitai_tractor_count(cards, (unsigned)face);
    }
    return result;
}

leitai_cards pile_cards(const pile *cards) {
    leitai_cards result = {0, 0};
    for (int face = 0; face < FACES; face++) {
        result.a |= (uint64_t)(cards->copies[face] >= 1) << face;
        result.b |= (uint64_t)(cards->copies[face] >= 2) << face;
    }
    return result;
}

int pile_size(const pile *cards) {
    int size = 0;
    for (int face = 0; face < FACES; face++) {
        size += cards->copies[face];
    }
    return size;
}

int pile_points(const pile *cards) {
    static const int worth[13] = {0, 0, 0, 5, 0, 0, 0, 0, 10, 0, 0, 10, 0};
    int points = 0;
    for (int face = 0; face < BJ; face++) {
        points += cards->copies[face] * worth[face % 13];
    }
    return points;
}

bool pile_holds(const pile *hand, const pile *cards) {
    for (int face = 0; face < FACES; face++) {
        if (cards->copies[face] > hand->copies[face]) {
            return false;
        }
    }
    return true;
}

void pile_add(pile *to, const pile *cards, int times) {
    for (int face = 0; face < FACES; face++) {
        to->copies[face] += times * cards->copies[face];
    }
}

static int pair_count(const pile *cards) {
    int pairs = 0;
    for (int face = 0; face < FACES; face++) {
        pairs += cards->copies[face] == 2;
    }
    return pairs;
}

static bool is_level_card(const ranking *order, int face) {
    return face < BJ && face % 13 == order->level;
}

int slow_group(const ranking *order, int face) {
    const bool trump = face >= BJ || is_level_card(order, face) || face / 13 == order->trump;
    return trump ? TRUMPS : face / 13;
}

static int height(const ranking *order, int face) {
    if (face >= BJ) {
        return face == BJ ? 14 : 15;
    }
    if (is_level_card(order, face)) {
        return order->trump == LEITAI_NO_TRUMP || order->trump == face / 13 ? 13 : 12;
    }
    return face % 13 < order->level ? face % 13 : face % 13 - 1;
}

int slow_pile_group(const ranking *order, const pile *cards) {
    int group = -1;
    for (int face = 0; face < FACES; face++) {
        if (cards->copies[face] && group >= 0 && group != slow_group(order, face)) {
            return -1;
        }
        group = cards->copies[face] ? slow_group(order, face) : group;
    }
    return group;
}

pile slow_group_cards(const ranking *order, const pile *cards, int group) {
    pile result = *cards;
    for (int face = 0; face < FACES; face++) {
        if (result.copies[face] && slow_group(order, face) != group) {
            result.copies[face] = 0;
        }
    }
    return result;
}

static bool joins(const ranking *order, int upper, int lower) {
    const bool plain = order->rules->tractors == LEITAI_TRACTORS_PLAIN;
    return height(order, upper) == height(order, lower) + 1 &&
           !(plain && (is_level_card(order, upper) || is_level_card(order, lower)));
}

static bool fits_from(const ranking *order, pile *cards, const lengths *runs, int index);

/* Tries every run of `length` pairs down from `top`, and keeps in `run` the first that leaves room
 * for the runs from `next` on. Later suits are tried first. */
static bool take_run(const ranking *order, pile *cards, int top, int length, const lengths *runs,
                     int next, pile *run) {
    if (cards->copies[top] < 2) {
        return false;
    }
    cards->copies[top] = 0;
    bool taken = length == 1 && fits_from(order, cards, runs, next);
    for (int face = FACES - 1; length > 1 && face >= 0 && !taken; face--) {
        taken = cards->copies[face] == 2 && joins(order, top, face) &&
                take_run(order, cards, face, length - 1, runs, next, run);
    }
    cards->copies[top] = 2;
    if (taken && run) {
        run->copies[top] = 2;
    }
    return taken;
}

static bool fits_from(const ranking *order, pile *cards, const lengths *runs, int index) {
    if (pair_count(cards) < runs->count - index) {
        return false;
    }
    for (int top = 0; index < runs->count && top < FACES; top++) {
        if (take_run(order, cards, top, runs->of[index], runs, index + 1, NULL)) {
            return true;
        }
    }
    return index >= runs->count;
}

static bool fits(const ranking *order, pile cards, const lengths *runs) {
    return fits_from(order, &cards, runs, 0);
}

int slow_split(const ranking *order, const pile *lead, pile_part parts[LEITAI_FACES]) {
    const lengths none = {0};
    pile rest = *lead;
    int count = 0;
    for (int length = pair_count(lead); length >= 1; length--) {
        for (int top = FACES - 1; top >= 0; top--) {
            pile run = {0};
            if (rest.copies[top] == 2 && take_run(order, &rest, top, length, &none, 0, &run)) {
                parts[count++] = (pile_part){run, 2 * length, height(order, top)};
                pile_add(&rest, &run, -1);
            }
        }
    }
    for (int face = 0; face < FACES; face++) {
        if (rest.copies[face]) {
            parts[count] = (pile_part){.size = 1, .top = height(order, face)};
            parts[count++].cards.copies[face] = 1;
        }
    }
    return count;
}

/* The lengths of the lead's parts that have at least `shortest` pairs, longest first. */
static lengths lead_runs(const ranking *order, const pile *lead, int shortest) {
    pile_part parts[FACES];
    const int count = slow_split(order, lead, parts);
    lengths runs = {0};
    for (int i = 0; i < count && parts[i].size >= 2 * shortest; i++) {
        runs.of[runs.count++] = parts[i].size / 2;
    }
    return runs;
}

bool slow_lead_is_legal(const ranking *order, const pile *lead) {
    pile_part parts[FACES];
    return slow_pile_group(order, lead) >= 0 &&
           (order->rules->throws || slow_split(order, lead, parts) == 1);
}

static lengths strict_duty(const ranking *order, const pile *group, lengths todo) {
    lengths owed = {0};
    while (todo.count > 0) {
        int largest = 0;
        for (int i = 1; i < todo.count; i++) {
            largest = todo.of[i] > todo.of[largest] ? i : largest;
        }
        const int asked = todo.of[largest];
        todo.of[largest] = todo.of[--todo.count];
        for (int length = asked; length >= 2; length--) {
            owed.of[owed.count++] = length;
            if (fits(order, *group, &owed)) {
                todo.of[todo.count] = asked - length;
                todo.count += asked - length >= 2;
                break;
            }
            owed.count--;
        }
    }
    return owed;
}

bool slow_follow_is_legal(const ranking *order, const pile *lead, const pile *hand,
                          const pile *play) {
    const pile group = slow_group_cards(order, hand, slow_pile_group(order, lead));
    if (pile_size(play) != pile_size(lead)) {
        return false;
    }
    if (pile_size(&group) <= pile_size(lead)) {
        return pile_holds(play, &group);
    }
    if (!pile_holds(&group, play)) {
        return false;
    }
    const bool loose = order->rules->following == LEITAI_FOLLOWING_LOOSE;
    const lengths tractors = lead_runs(order, lead, 2);
    if (loose && tractors.count == 0 && pile_size(lead) > 2) {
        return true;
    }
    if (pair_count(play) < pair_count(lead) && pair_count(play) < pair_count(&group)) {
        return false;
    }
    if (loose) {
        return !fits(order, group, &tractors) || fits(order, *play, &tractors);
    }
    const lengths owed = strict_duty(order, &group, tractors);
    return fits(order, *play, &owed);
}

/* -1 if the cards do not fit. */
static int value(const ranking *order, pile cards, const lengths *runs) {
    int best = -1;
    for (int top = 0; top < FACES; top++) {
        if (cards.copies[top] && height(order, top) > best &&
            (runs->count == 0 || take_run(order, &cards, top, runs->of[0], runs, 1, NULL))) {
            best = height(order, top);
        }
    }
    return best;
}

int slow_trick_winner(const ranking *order, const pile *plays, int count) {
    const lengths runs = lead_runs(order, plays, 1);
    int winner = 0;
    for (int i = 1; i < count; i++) {
        const int group = slow_pile_group(order, &plays[i]);
        const int best_group = slow_pile_group(order, &plays[winner]);
        if (group != best_group && group != TRUMPS) {
            continue;
        }
        const int to_pass = group == best_group ? value(order, plays[winner], &runs) : -1;
        winner = value(order, plays[i], &runs) > to_pass ? i : winner;
    }
    return winner;
}

static int lowest_card(const ranking *order, const pile *cards) {
    int lowest = -1;
    for (int face = 0; face < FACES; face++) {
        if (cards->copies[face] && (lowest < 0 || height(order, face) < height(order, lowest))) {
            lowest = face;
        }
    }
    return lowest;
}

static bool led_first(const ranking *order, const pile_part *x, const pile_part *y) {
    if (x->top != y->top &&
        (x->size == y->size || order->rules->failed_throw == LEITAI_FAILED_THROW_CARD)) {
        return x->top < y->top;
    }
    if (x->size != y->size) {
        return x->size < y->size;
    }
    return lowest_card(order, &x->cards) < lowest_card(order, &y->cards);
}

pile slow_throw(const ranking *order, const pile *lead, const pile hands[4], int thrower,
                int *beaten_cards) {
    pile_part parts[FACES];
    const int count = slow_split(order, lead, parts);
    const pile_part *forced = NULL;
    *beaten_cards = 0;
    for (int i = 0; count > 1 && i < count; i++) {
        const lengths shape = {parts[i].size > 1, {parts[i].size / 2}};
        bool beaten = false;
        for (int seat = 0; seat < 4; seat++) {
            const pile rivals = slow_group_cards(order, &hands[seat], slow_pile_group(order, lead));
            beaten |= seat != thrower && value(order, rivals, &shape) > parts[i].top;
        }
        *beaten_cards += beaten ? parts[i].size : 0;
        forced = beaten && (!forced || led_first(order, &parts[i], forced)) ? &parts[i] : forced;
    }
    if (!forced || order->rules->failed_throw == LEITAI_FAILED_THROW_PART) {
        return forced ? forced->cards : *lead;
    }
    pile card = {0};
    card.copies[lowest_card(order, &forced->cards)] = 1;
    return card;
}
