/* Leitai's plugin interface, for C99 and C++11 or later. MIT licence.
 *
 * Include this one file, export leitai_bot_entry, and link nothing:
 *     cc -O2 -shared -fPIC -fvisibility=hidden mybot.c -o mybot.so
 *
 * Compatibility: a struct that starts with `size` only ever grows at its end, and LEITAI_HAS tells
 * whether a later field is there. The other structs and all numbered constants never change.
 *
 * Determinism: a move must depend only on the options, the seed and this game's views. */
#ifndef LEITAI_BOT_H
#define LEITAI_BOT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LEITAI_ABI 1u
#define LEITAI_HAS(p, type, field) ((p)->size >= offsetof(type, field) + sizeof((p)->field))

/* Games are bits, so that a bot can name several. */
enum { LEITAI_DOUDIZHU = 1, LEITAI_TRACTOR = 2 };
enum { LEITAI_BID = 1, LEITAI_DECLARE = 2, LEITAI_BURY = 3, LEITAI_PLAY = 4 };
/* A seat, suit or card that is not known yet, or does not apply. */
enum { LEITAI_NONE = 255 };
/* Room for any cards or any explanation as text. */
enum { LEITAI_TEXT_SIZE = 512 };

/* ---- Cards ---------------------------------------------------------------------------------- */

/* Dou Dizhu: `a` is 15 four-bit counts, one for each rank, lowest first; `b` is 0.
 * Tractor: one bit for each face; `a` has the faces held, `b` those held twice. */
typedef struct leitai_cards {
    uint64_t a, b;
} leitai_cards;

/* Dou Dizhu ranks: 3 to K are 0 to 10. */
enum {
    LEITAI_DDZ_ACE = 11,
    LEITAI_DDZ_TWO = 12,
    LEITAI_DDZ_SMALL_JOKER = 13,
    LEITAI_DDZ_BIG_JOKER = 14,
    LEITAI_DDZ_RANKS = 15
};

static inline unsigned leitai_ddz_count(leitai_cards cards, unsigned rank) {
    return (unsigned)(cards.a >> (4 * rank)) & 15u;
}

static inline leitai_cards leitai_ddz_add(leitai_cards cards, unsigned rank, unsigned count) {
    cards.a += (uint64_t)count << (4 * rank);
    return cards;
}

static inline unsigned leitai_ddz_size(leitai_cards cards) {
    const uint64_t nibbles = UINT64_C(0x0f0f0f0f0f0f0f0f);
    const uint64_t bytes = (cards.a & nibbles) + ((cards.a >> 4) & nibbles);
    return (unsigned)((bytes * UINT64_C(0x0101010101010101)) >> 56);
}

/* A Tractor face is 13 * suit + rank, with ranks 2 to A as 0 to 12, or a joker.
 * A level is a rank, or LEITAI_JOKER_LEVEL. */
enum { LEITAI_SPADES, LEITAI_HEARTS, LEITAI_DIAMONDS, LEITAI_CLUBS, LEITAI_NO_TRUMP };
enum { LEITAI_SMALL_JOKER = 52, LEITAI_BIG_JOKER = 53, LEITAI_FACES = 54 };
enum { LEITAI_JOKER_LEVEL = 13 };
/* A group is a plain suit, or the trumps. */
enum { LEITAI_TRUMPS = 4, LEITAI_GROUPS = 5 };

static inline unsigned leitai_tractor_count(leitai_cards cards, unsigned face) {
    return (unsigned)((cards.a >> face) & 1u) + (unsigned)((cards.b >> face) & 1u);
}

static inline unsigned leitai_tractor_size(leitai_cards cards) {
    return (unsigned)(__builtin_popcountll(cards.a) + __builtin_popcountll(cards.b));
}

static inline leitai_cards leitai_tractor_card(unsigned face) {
    leitai_cards card = {UINT64_C(1) << face, 0};
    return card;
}

/* The two together must not hold a face more than twice. */
static inline leitai_cards leitai_tractor_add(leitai_cards x, leitai_cards y) {
    leitai_cards sum = {x.a | y.a, x.b | y.b | (x.a & y.a)};
    return sum;
}

/* `cards` without as much of `taken` as it holds. */
static inline leitai_cards leitai_tractor_remove(leitai_cards cards, leitai_cards taken) {
    leitai_cards rest = {(cards.a & ~taken.a) | (cards.b & ~taken.b), cards.b & ~taken.a};
    return rest;
}

static inline leitai_cards leitai_tractor_only(leitai_cards cards, uint64_t faces) {
    leitai_cards kept = {cards.a & faces, cards.b & faces};
    return kept;
}

/* The four faces of a rank; none for LEITAI_JOKER_LEVEL. */
static inline uint64_t leitai_tractor_rank_faces(unsigned rank) {
    return rank < 13 ? UINT64_C(0x8004002001) << rank : 0;
}

static inline unsigned leitai_tractor_points(leitai_cards cards) {
    const uint64_t fives = leitai_tractor_rank_faces(3);
    const uint64_t tens = leitai_tractor_rank_faces(8) | leitai_tractor_rank_faces(11);
    return 5 * leitai_tractor_size(leitai_tractor_only(cards, fives)) +
           10 * leitai_tractor_size(leitai_tractor_only(cards, tens));
}

/* The faces of a group. The trump suit's own number names an empty group. */
static inline uint64_t leitai_tractor_group_faces(unsigned group, unsigned trump, unsigned level) {
    const uint64_t suit = 0x1fff;
    const uint64_t trumps = (UINT64_C(3) << LEITAI_SMALL_JOKER) | leitai_tractor_rank_faces(level) |
                            (trump < 4 ? suit << (13 * trump) : 0);
    return group < 4 ? (suit << (13 * group)) & ~trumps : trumps;
}

static inline unsigned leitai_tractor_group(unsigned face, unsigned trump, unsigned level) {
    if (face >= LEITAI_SMALL_JOKER || face % 13 == level || face / 13 == trump) {
        return LEITAI_TRUMPS;
    }
    return face / 13;
}

/* Within a group the greater height wins: 0 to 11 for a suit's cards (to 12 at the joker level),
 * 12 for level cards outside the trump suit, 13 for the other level cards, 14 and 15 for jokers. */
static inline unsigned leitai_tractor_height(unsigned face, unsigned trump, unsigned level) {
    const unsigned rank = face % 13;
    if (face >= LEITAI_SMALL_JOKER) {
        return 14 + (face - LEITAI_SMALL_JOKER);
    }
    if (rank == level) {
        return trump >= 4 || face / 13 == trump ? 13 : 12;
    }
    return rank > level ? rank - 1 : rank;
}

/* ---- Moves ---------------------------------------------------------------------------------- */

/* Dou Dizhu shapes. A straight is a LEITAI_SINGLE whose length is 5 or more, a plane a LEITAI_TRIO
 * (with or without kickers) whose length is 2 or more, and so on. */
enum {
    LEITAI_PASS = 0,
    LEITAI_SINGLE = 1,
    LEITAI_PAIR = 2,
    LEITAI_TRIO = 3,
    LEITAI_TRIO_SINGLES = 4,
    LEITAI_TRIO_PAIRS = 5,
    LEITAI_SHUTTLE = 6, /* bare consecutive fours, in Botzone's move sets */
    LEITAI_FOUR_SINGLES = 7,
    LEITAI_FOUR_PAIRS = 8,
    LEITAI_BOMB = 9,
    LEITAI_ROCKET = 10
};
/* Tractor leads are a LEITAI_SINGLE, a LEITAI_PAIR (a tractor if its length is 2 or more), or: */
enum { LEITAI_THROW = 11 };

/* Flags of a history entry. */
enum {
    LEITAI_THROW_FAILED = 1, /* these cards were only shown; the next entry is what was led */
    LEITAI_LED = 2           /* this play opened a trick */
};

/* A bot fills in `cards`, or `bid`; all zero is a pass. The referee works out the rest, which is
 * set in every history entry and every listed move.
 *
 *                      shape     length                  rank
 *   Dou Dizhu play     above     ranks in the body       lowest rank of the body
 *   Tractor lead       above     pairs in the longest    top height of that part
 *                                part, 0 for singles
 *   Tractor declare    0         strength, 1 to 4        cards dealt so far, 1 to 100 */
typedef struct leitai_move {
    leitai_cards cards;
    uint8_t bid, phase, seat, flags;
    uint8_t shape, length, rank, reserved;
} leitai_move;

typedef struct leitai_moves {
    const leitai_move *move; /* in a fixed order */
    uint32_t count;          /* never 0 */
    uint32_t complete;       /* 1: every legal move (always, in Dou Dizhu); 0: a selection */
} leitai_moves;

/* ---- Rules ---------------------------------------------------------------------------------- */

enum { LEITAI_MOVES_RLCARD, LEITAI_MOVES_BOTZONE1, LEITAI_MOVES_BOTZONE2 };
enum { LEITAI_LEVEL_CYCLE = 14 };
enum { LEITAI_UNDECLARED_FLIP, LEITAI_UNDECLARED_REDEAL, LEITAI_UNDECLARED_DRAW };
enum { LEITAI_DECLARING_FREE, LEITAI_DECLARING_ONCE };
enum { LEITAI_TRACTORS_FULL, LEITAI_TRACTORS_PLAIN };
enum { LEITAI_FOLLOWING_STRICT, LEITAI_FOLLOWING_LOOSE };
enum { LEITAI_FAILED_THROW_PART, LEITAI_FAILED_THROW_CARD };
enum { LEITAI_PENALTY_PER_THROW, LEITAI_PENALTY_PER_CARD };

/* The rules in force, named as `leitai rules` lists them. The other game's fields are 0. */
typedef struct leitai_rules {
    uint32_t size, game;
    /* Dou Dizhu */
    int32_t bidding, moves;
    /* Tractor */
    int32_t level, match;
    int32_t declaring, reinforce, overcall_self, no_trump, nobody_declares;
    int32_t tractors, following;
    int32_t throws, failed_throw, throw_penalty, penalty_per;
    int32_t kitty_cap; /* 0 for none */
    int32_t must_play; /* one bit for each level */
    int32_t drop_j, drop_q, drop_a, joker_level;
} leitai_rules;

/* ---- What a seat knows ---------------------------------------------------------------------- */

/* All that one seat may know. Its pointers last until the call returns.
 *
 * The history holds this round's public moves, those of unasked seats too. It has no burial, and
 * no declined declaration, which would show who could have declared. */
typedef struct leitai_view {
    uint32_t size;
    uint8_t game, phase, seat;
    uint8_t dealer;        /* the landlord or the dealer, else LEITAI_NONE */
    uint8_t cards_left[4]; /* by seat */
    uint8_t leader;        /* who led this trick; `seat` when it is to lead; else LEITAI_NONE */
    uint8_t winner;        /* whose play is the best of this trick so far, else LEITAI_NONE */
    uint8_t trump;         /* Tractor: a suit or LEITAI_NO_TRUMP; while declaring, the standing
                              declaration's, else LEITAI_NONE */
    uint8_t level;         /* Tractor: this round's level */
    uint8_t team_level[2]; /* Tractor: of seats 0 and 2, and of seats 1 and 3 */
    uint8_t flipped;       /* Tractor: the kitty card that set the trump, else LEITAI_NONE */
    uint8_t redeals;       /* Tractor: how often this round has been dealt again */
    uint16_t round;        /* Tractor: the deal within a match, from 0 */
    int16_t points;        /* Tractor: the attackers' points. Dou Dizhu: the stake, or best bid */
    uint16_t history_len;
    uint16_t trick_start; /* index of this trick's lead; history_len when there is none yet */
    uint16_t to_beat;     /* index of `winner`'s play; history_len when there is none yet */
    uint16_t reserved;
    const leitai_move *history; /* oldest first */
    const leitai_rules *rules;
    leitai_cards hand;      /* 33 cards while burying */
    leitai_cards unseen;    /* the pack less this hand, the cards played and its own burial */
    leitai_cards kitty;     /* Dou Dizhu: the three cards, once shown. Tractor, for the dealer
                               only: the cards picked up while burying, then the cards buried */
    leitai_cards played[4]; /* by seat */
} leitai_view;

/* ---- What the host offers ------------------------------------------------------------------- */

/* An imagined round with every card known: `sim_size` bytes, aligned as by malloc. It may be copied
 * with memcpy, and lasts as long as the rules that its view pointed to. */
typedef struct leitai_sim leitai_sim;

/* Helpers for the game being played. They run in the bot's own process on the view alone, so they
 * cannot leak a card, and any thread may call them. */
typedef struct leitai_host {
    uint32_t size, sim_size;

    /* 0 if the move is legal, and then its other fields are filled in. A throw that would fail is
     * legal. */
    int (*check)(const leitai_view *view, leitai_move *move);
    /* Why `check` refuses the move, in words; "" if it does not. Returns `text`. */
    const char *(*explain)(const leitai_view *view, const leitai_move *move,
                           char text[LEITAI_TEXT_SIZE]);
    /* The list lasts until this thread calls `moves` or `builtin` again. */
    leitai_moves (*moves)(const leitai_view *view);
    /* A legal Tractor follow or burial that takes the listed faces, earliest first, wherever the
     * rules allow. Elsewhere, the first listed move. */
    leitai_move (*complete)(const leitai_view *view, const uint8_t *faces, size_t count);
    /* Nonzero if this legal play would be the best of the trick so far. */
    int (*wins)(const leitai_view *view, const leitai_move *move);
    /* What the referee's fallback would do. */
    leitai_move (*builtin)(const leitai_view *view);

    /* Moves as text, in the notation of the records. `parse` returns 0 if it could read the text.
     */
    const char *(*format)(const leitai_view *view, const leitai_move *move,
                          char text[LEITAI_TEXT_SIZE]);
    int (*parse)(const leitai_view *view, const char *text, leitai_move *move);

    /* Uniform in [0, n), for n > 0. Any value of *rng is a good seed. */
    uint32_t (*random_below)(uint64_t *rng, uint32_t n);

    /* Deals the unseen cards at random, in a way that fits all that the view shows. */
    void (*sim_deal)(leitai_sim *sim, const leitai_view *view, uint64_t *rng);
    /* The same with the hands that you choose, by seat; the cards left over are the kitty. Returns
     * 0 if the hands have the view's sizes and are made of its cards. */
    int (*sim_set)(leitai_sim *sim, const leitai_view *view, const leitai_cards *hands);
    leitai_cards (*sim_hand)(const leitai_sim *sim, uint32_t seat);
    /* The view of the seat to move, even one with no choice; set out->size first. Returns 0 once
     * the round is over. */
    int (*sim_view)(const leitai_sim *sim, leitai_view *out);
    /* Returns as `check` does; a refused move changes nothing. */
    int (*sim_play)(leitai_sim *sim, const leitai_move *move);
    /* The finished round's score for that seat's side. */
    int32_t (*sim_score)(const leitai_sim *sim, uint32_t seat);
    /* As leitai_view.points; once the round is over, it includes the kitty. */
    int32_t (*sim_points)(const leitai_sim *sim);
} leitai_host;

/* ---- What a bot provides -------------------------------------------------------------------- */

/* A string's value is its text; any other value is written as JSON. */
typedef struct leitai_option {
    const char *key, *value;
} leitai_option;

/* `host` and `rules` outlive the instance; the lists last until `create` returns. */
typedef struct leitai_setup {
    uint32_t size, game;
    const leitai_host *host;
    const leitai_rules *rules;
    const leitai_option *options;       /* the entrant's; refuse a key that you do not know */
    const leitai_option *changed_rules; /* the rules that differ from their defaults, so that a bot
                                           can refuse even one that is newer than itself */
    uint32_t option_count, changed_rule_count;
} leitai_setup;

/* One decision of a batch. */
typedef struct leitai_request {
    void *self;
    const leitai_view *view;
    leitai_move *out;
} leitai_request;

/* An instance plays one game at a time, at one seat, and is called from one thread. */
typedef struct leitai_bot {
    uint32_t size, abi;   /* sizeof(leitai_bot), LEITAI_ABI */
    uint32_t games;       /* LEITAI_DOUDIZHU | LEITAI_TRACTOR */
    uint32_t many_tables; /* nonzero: no game is kept in globals, so instances may interleave */
    const char *name, *version, *author, *email, *description; /* UTF-8, or NULL */

    /* Optional. Returns 0, or writes why it refuses these options or rules and returns nonzero. */
    int (*create)(const leitai_setup *setup, void **self, char *error, size_t error_size);
    /* Optional. It may not be called when the process is about to end. */
    void (*destroy)(void *self);
    /* Optional. Forget the last game. The seed says nothing about the cards. */
    void (*new_game)(void *self, uint64_t seed);
    /* Required. *out arrives zeroed; return 0. A seat with one legal move is not asked, so read
     * events from the history. An illegal move, a nonzero return, a crash or a timeout is a fault.
     */
    int (*decide)(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out);
    /* Optional, with many_tables: decides for several instances at once, exactly as `decide` would
     * for each. */
    int (*decide_many)(const leitai_host *host, const leitai_request *requests, size_t count);
} leitai_bot;

/* The one symbol that a plugin exports. It returns NULL if it cannot serve this host. */
__attribute__((visibility("default"))) const leitai_bot *leitai_bot_entry(uint32_t host_abi);

#ifdef __cplusplus
}
#endif
#endif
