/* Small questions about Tractor cards, shared by the bundled bots. */
#ifndef BOTS_BUILTIN_TRACTOR_CARDS_H
#define BOTS_BUILTIN_TRACTOR_CARDS_H

#include <leitai/bot.h>
#include <stdbool.h>

enum { TRACTOR_KITTY = 8, TRACTOR_MAX_HAND = 33 };

static inline unsigned lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

static inline unsigned highest_bit(uint64_t bits) {
    return 63u - (unsigned)__builtin_clzll(bits);
}

static inline unsigned face_group(const leitai_view *view, unsigned face) {
    return leitai_tractor_group(face, view->trump, view->level);
}

static inline unsigned face_height(const leitai_view *view, unsigned face) {
    return leitai_tractor_height(face, view->trump, view->level);
}

static inline unsigned face_points(unsigned face) {
    const unsigned rank = face % 13;
    return rank == 3 ? 5 : (rank == 8 || rank == 11 ? 10 : 0);
}

static inline leitai_cards cards_of_group(const leitai_view *view, leitai_cards cards,
                                          unsigned group) {
    return leitai_tractor_only(cards, leitai_tractor_group_faces(group, view->trump, view->level));
}

static inline leitai_cards pairs_of_faces(uint64_t faces) {
    return (leitai_cards){faces, faces};
}

/* Cards in order of preference, as the host's `complete` takes them. */
typedef struct wish_list {
    uint8_t face[2 * TRACTOR_MAX_HAND];
    unsigned count;
} wish_list;

/* Appends the cards, those of least cost first; `cost` is indexed by face. */
void wish_for(wish_list *list, leitai_cards cards, const int cost[LEITAI_FACES]);

/* Faces that make `length` pairs of consecutive heights in one group, the lowest at height `from`;
 * 0 if `cards` has no such run. */
uint64_t run_of_pairs(const leitai_view *view, leitai_cards cards, unsigned from, unsigned length);

#endif
