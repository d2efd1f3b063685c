/* Why a move is illegal: the nonzero results of `check`. */
#ifndef ENGINE_TRACTOR_REFUSAL_H
#define ENGINE_TRACTOR_REFUSAL_H

typedef enum refusal {
    ALLOWED,
    REFUSED_ROUND_OVER,
    REFUSED_NOT_HELD,
    REFUSED_DECLARATION,
    REFUSED_EMPTY_LEAD,
    REFUSED_MIXED_LEAD,
    REFUSED_THROW,
    REFUSED_COUNT,
    REFUSED_GROUP,
    REFUSED_TRACTORS,
    REFUSED_PAIRS
} refusal;

#endif
