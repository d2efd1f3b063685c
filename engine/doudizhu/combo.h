/* Which sets of cards are moves, and which moves beat which. */
#ifndef ENGINE_DOUDIZHU_COMBO_H
#define ENGINE_DOUDIZHU_COMBO_H

#include "engine/doudizhu/cards.h"

/* All that the move sets differ in. */
typedef struct ddz_move_set {
    bool repeated_kickers;   /* single kickers may share a rank, up to three times */
    bool rocket_kickers;     /* both jokers may be kickers of one move */
    uint8_t shuttle_kickers; /* for each four of a shuttle; 0 where there are no shuttles */
} ddz_move_set;

/* Cards of each rank in a shape's body, and in each of its kickers. */
typedef struct ddz_widths {
    uint8_t body, kicker;
} ddz_widths;

const ddz_move_set *ddz_move_set_of(const leitai_rules *rules);

static inline ddz_widths ddz_widths_of(unsigned shape) {
    static const ddz_widths widths[] = {
        [LEITAI_SINGLE] = {1, 0},       [LEITAI_PAIR] = {2, 0},       [LEITAI_TRIO] = {3, 0},
        [LEITAI_TRIO_SINGLES] = {3, 1}, [LEITAI_TRIO_PAIRS] = {3, 2}, [LEITAI_SHUTTLE] = {4, 0},
        [LEITAI_FOUR_SINGLES] = {4, 1}, [LEITAI_FOUR_PAIRS] = {4, 2}, [LEITAI_BOMB] = {4, 0},
        [LEITAI_ROCKET] = {1, 0}};
    return widths[shape];
}

/* The shortest chain of bodies this wide. */
static inline unsigned ddz_shortest_chain(unsigned width) {
    return width == 1 ? 5 : width == 2 ? 3 : 2;
}

static inline unsigned ddz_kicker_count(const ddz_move_set *set, unsigned width, unsigned length) {
    if (width == 3) {
        return length;
    }
    return length == 1 ? 2 : length * set->shuttle_kickers;
}

/* How many kickers of each rank `cards` can give to a body on the ranks `body`. */
uint64_t ddz_kicker_pool(const ddz_move_set *set, uint64_t cards, uint64_t body, unsigned width);

/* Sets the shape, length and rank of a move whose cards fit in a pack; false if it is no move. */
bool ddz_classify(const ddz_move_set *set, leitai_move *move);

static inline bool ddz_is_bomb(const leitai_move *move) {
    return move->shape >= LEITAI_BOMB;
}

static inline bool ddz_beats(const leitai_move *move, const leitai_move *last) {
    if (move->shape != last->shape) {
        return ddz_is_bomb(move) && move->shape > last->shape;
    }
    return move->length == last->length && move->rank > last->rank;
}

#endif
