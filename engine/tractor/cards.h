/* Sets of cards as bit masks, and the order that a trump and a level put them in. */
#ifndef ENGINE_TRACTOR_CARDS_H
#define ENGINE_TRACTOR_CARDS_H

#include <leitai/bot.h>
#include <stdbool.h>

enum { SEATS = 4, RANKS = 13, HAND_SIZE = 25, KITTY_SIZE = 8, DEALT_SIZE = 100, PACK_SIZE = 108 };
enum { RANK_2 = 0, RANK_5 = 3, RANK_6 = 4, RANK_T = 8, RANK_J, RANK_Q, RANK_K, RANK_A };
enum { MINOR_HEIGHT = 12, MAJOR_HEIGHT = 13, JOKER_HEIGHT = 14 };

#define ALL_FACES ((UINT64_C(1) << LEITAI_FACES) - 1)
#define JOKER_FACES (UINT64_C(3) << LEITAI_SMALL_JOKER)
#define SUIT_RANKS UINT64_C(0x1fff)
#define WHOLE_PACK ((leitai_cards){ALL_FACES, ALL_FACES})
#define NO_CARDS ((leitai_cards){0, 0})

static inline uint64_t face_bit(unsigned face) {
    return UINT64_C(1) << face;
}

static inline unsigned first_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

static inline unsigned last_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

static inline bool several(uint64_t bits) {
    return (bits & (bits - 1)) != 0;
}

static inline uint64_t nibble_counts(uint64_t bits) {
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    return (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
}

/* Counted by hand, since on baseline x86-64 the builtin is a library call for each word. */
static inline unsigned card_count(leitai_cards cards) {
    return leitai_ddz_size((leitai_cards){nibble_counts(cards.a) + nibble_counts(cards.b), 0});
}

static inline unsigned face_count(uint64_t faces) {
    return card_count((leitai_cards){faces, 0});
}

static inline leitai_cards pairs_of(uint64_t faces) {
    return (leitai_cards){faces, faces};
}

static inline bool same_cards(leitai_cards x, leitai_cards y) {
    return ((x.a ^ y.a) | (x.b ^ y.b)) == 0;
}

static inline bool well_formed(leitai_cards cards) {
    return ((cards.a & ~ALL_FACES) | (cards.b & ~cards.a)) == 0;
}

/* False too for bits that are not cards. */
static inline bool holds(leitai_cards hand, leitai_cards cards) {
    return ((cards.a & ~hand.a) | (cards.b & ~hand.b) | (cards.b & ~cards.a)) == 0;
}

static inline uint64_t point_faces(void) {
    return leitai_tractor_rank_faces(RANK_5) | leitai_tractor_rank_faces(RANK_T) |
           leitai_tractor_rank_faces(RANK_K);
}

static inline unsigned card_points(leitai_cards cards) {
    const leitai_cards scoring = leitai_tractor_only(cards, point_faces());
    const leitai_cards tens = leitai_tractor_only(scoring, ~leitai_tractor_rank_faces(RANK_5));
    return 5 * (card_count(scoring) + card_count(tens));
}

/* A pack numbers its cards from 0 to 107, one deck after the other. */
static inline unsigned face_of_id(unsigned id) {
    return id < LEITAI_FACES ? id : id - LEITAI_FACES;
}

/* The trump that a face names: its printed suit, or none for a joker. */
static inline unsigned suit_of(unsigned face) {
    return face / RANKS;
}

static inline unsigned next_seat(unsigned seat) {
    return (seat + 1) % SEATS;
}

/* By trump, level and face. */
extern const uint8_t tractor_heights[LEITAI_NO_TRUMP + 1][LEITAI_JOKER_LEVEL + 1][LEITAI_FACES];

typedef struct card_order {
    const uint8_t *height; /* by face */
    uint64_t trumps;
    uint64_t minor, major; /* the level cards of heights 12 and 13 */
    uint32_t below_level;  /* a bit for each rank under the level */
    uint32_t links;        /* bit h: pairs of heights h and h + 1 can share a tractor */
} card_order;

static inline card_order card_order_of(const leitai_rules *rules, unsigned trump, unsigned level) {
    const uint64_t levels = leitai_tractor_rank_faces(level);
    const uint64_t suit = trump < LEITAI_NO_TRUMP ? SUIT_RANKS << (RANKS * trump) : 0;
    const uint64_t minor = suit ? levels & ~suit : 0;
    const uint32_t level_links = 7u << (MINOR_HEIGHT - 1);
    const bool unlinked = rules->tractors == LEITAI_TRACTORS_PLAIN && levels;
    return (card_order){.height = tractor_heights[suit ? trump : LEITAI_NO_TRUMP][level],
                        .trumps = JOKER_FACES | levels | suit,
                        .minor = minor,
                        .major = levels & ~minor,
                        .below_level = (1u << level) - 1,
                        .links = unlinked ? ~level_links : ~0u};
}

/* The faces of the group that the first of `faces` is in. */
static inline uint64_t group_of(const card_order *order, uint64_t faces) {
    const unsigned face = first_bit(faces);
    const uint64_t suit = (SUIT_RANKS << (RANKS * suit_of(face))) & ~order->trumps;
    return order->trumps & face_bit(face) ? order->trumps : suit;
}

/* Groups are numbered as in the plugin header. */
static inline uint64_t numbered_group(const card_order *order, unsigned group) {
    return group == LEITAI_TRUMPS ? order->trumps
                                  : (SUIT_RANKS << (RANKS * group)) & ~order->trumps;
}

/* The only different faces of one group that can be equal in height. */
static inline uint64_t tied_faces(const card_order *order) {
    return order->minor ? order->minor : order->major;
}

/* A bit for each height among the faces. */
static inline uint32_t heights_of(const card_order *order, uint64_t faces) {
    const uint64_t suited = faces & ~(order->minor | order->major | JOKER_FACES);
    const uint64_t halves = suited | suited >> (2 * RANKS);
    const uint32_t ranks = (uint32_t)((halves | halves >> RANKS) & SUIT_RANKS);
    return (ranks & order->below_level) | ((ranks >> 1) & ~order->below_level) |
           (uint32_t)((faces & order->minor) != 0) << MINOR_HEIGHT |
           (uint32_t)((faces & order->major) != 0) << MAJOR_HEIGHT |
           (uint32_t)(faces >> LEITAI_SMALL_JOKER) << JOKER_HEIGHT;
}

/* The faces, in every group, that have one of these heights. */
static inline uint64_t faces_at(const card_order *order, uint32_t heights) {
    const uint32_t ranks = (heights & order->below_level) | (heights & ~order->below_level) << 1;
    return (ranks & SUIT_RANKS) * leitai_tractor_rank_faces(RANK_2) |
           (heights >> MINOR_HEIGHT & 1 ? order->minor : 0) |
           (heights >> MAJOR_HEIGHT & 1 ? order->major : 0) |
           (uint64_t)(heights >> JOKER_HEIGHT & 3) << LEITAI_SMALL_JOKER;
}

static inline unsigned top_height(const card_order *order, uint64_t faces) {
    return last_bit(heights_of(order, faces));
}

static inline uint64_t faces_above(const card_order *order, unsigned height) {
    return faces_at(order, ~1u << height);
}

/* Faces rank with plain suits under trumps, then by height, then by suit. */
static inline unsigned lowest_face(const card_order *order, uint64_t faces) {
    const uint64_t among = faces & ~order->trumps ? faces & ~order->trumps : faces;
    return first_bit(among & faces_at(order, 1u << first_bit(heights_of(order, among))));
}

static inline unsigned highest_face(const card_order *order, uint64_t faces) {
    const uint64_t among = faces & order->trumps ? faces & order->trumps : faces;
    return last_bit(among & faces_at(order, 1u << top_height(order, among)));
}

#endif
