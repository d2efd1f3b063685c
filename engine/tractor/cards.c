#include "engine/tractor/cards.h"

#define LEVEL_HEIGHT(trump, suit)                                                                  \
    ((trump) == LEITAI_NO_TRUMP ? MAJOR_HEIGHT : MINOR_HEIGHT + ((trump) == (suit)))
#define HEIGHT(t, l, s, rank) ((rank) == (l) ? LEVEL_HEIGHT(t, s) : (rank) - ((rank) > (l)))
#define SUIT(t, l, s)                                                                              \
    HEIGHT(t, l, s, 0), HEIGHT(t, l, s, 1), HEIGHT(t, l, s, 2), HEIGHT(t, l, s, 3),                \
        HEIGHT(t, l, s, 4), HEIGHT(t, l, s, 5), HEIGHT(t, l, s, 6), HEIGHT(t, l, s, 7),            \
        HEIGHT(t, l, s, 8), HEIGHT(t, l, s, 9), HEIGHT(t, l, s, 10), HEIGHT(t, l, s, 11),          \
        HEIGHT(t, l, s, 12)
#define LEVEL(t, l)                                                                                \
    { SUIT(t, l, 0), SUIT(t, l, 1), SUIT(t, l, 2), SUIT(t, l, 3), JOKER_HEIGHT, JOKER_HEIGHT + 1 }
#define TRUMP(t)                                                                                   \
    {                                                                                              \
        LEVEL(t, 0), LEVEL(t, 1), LEVEL(t, 2), LEVEL(t, 3), LEVEL(t, 4), LEVEL(t, 5), LEVEL(t, 6), \
            LEVEL(t, 7), LEVEL(t, 8), LEVEL(t, 9), LEVEL(t, 10), LEVEL(t, 11), LEVEL(t, 12),       \
            LEVEL(t, 13)                                                                           \
    }

const uint8_t tractor_heights[LEITAI_NO_TRUMP + 1][LEITAI_JOKER_LEVEL + 1][LEITAI_FACES] = {
    TRUMP(0), TRUMP(1), TRUMP(2), TRUMP(3), TRUMP(4)};
