/* What one seat can work out about the other hands: counted cards, shown voids, and odds. */
#ifndef BOTS_PLANNER_TRACTOR_TABLE_H
#define BOTS_PLANNER_TRACTOR_TABLE_H

#include "../builtin/tractor_cards.h"

/* Arrays by `other` count from this seat: 0 is the next to play, then the partner, then the last.
 */
enum { OTHERS = 3, PARTNER = 1 };

typedef struct tractor_table {
    const leitai_host *host;
    const leitai_view *view;
    uint64_t faces[LEITAI_GROUPS];
    unsigned held[LEITAI_GROUPS], unseen[LEITAI_GROUPS];
    unsigned declarer; /* a seat, or LEITAI_NONE */

    unsigned voids[4], pairless[4];           /* by seat: groups that it has shown to lack */
    float share[OTHERS][LEITAI_GROUPS];       /* the chance of holding any one unseen card */
    float void_chance[OTHERS][LEITAI_GROUPS]; /* the chance of holding none */
    float kitty_points;                       /* a guess, except for the dealer */

    const leitai_move *lead; /* of this trick; NULL when leading or burying */
    unsigned led_group;
    unsigned played; /* seats that have played to this trick */
    unsigned trick_points;
} tractor_table;

void table_read(tractor_table *table, const leitai_host *host, const leitai_view *view);

/* The faces of its group that beat this one. */
uint64_t table_faces_above(const tractor_table *table, unsigned face);

/* The highest of some faces, trumps before all others. */
unsigned table_top_face(const tractor_table *table, uint64_t faces);

/* The chance that another seat holds one of these faces of a group: a card, or a pair. */
float table_holds_card(const tractor_table *table, unsigned other, unsigned group, uint64_t faces);
float table_holds_pair(const tractor_table *table, unsigned other, unsigned group, uint64_t faces);

static inline unsigned count_faces(uint64_t faces) {
    return (unsigned)__builtin_popcountll(faces);
}

static inline unsigned count_among(leitai_cards cards, uint64_t faces) {
    return leitai_tractor_size(leitai_tractor_only(cards, faces));
}

static inline unsigned points_among(leitai_cards cards, uint64_t faces) {
    return leitai_tractor_points(leitai_tractor_only(cards, faces));
}

static inline unsigned other_seat(const tractor_table *table, unsigned other) {
    return (table->view->seat + 1 + other) % 4;
}

static inline bool seat_defends(const leitai_view *view, unsigned seat) {
    return (seat ^ view->dealer) % 2 == 0;
}

#endif
