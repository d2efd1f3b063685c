/* One game, from the deal to the last card. */
#ifndef ENGINE_DOUDIZHU_STATE_H
#define ENGINE_DOUDIZHU_STATE_H

#include "engine/doudizhu/legality.h"
#include "engine/game.h"

/* Three bids, then at most 52 plays with two passes after each but the last. */
enum { DDZ_MAX_HISTORY = 3 + 52 + 2 * 51 };

typedef struct ddz_state {
    leitai_view table; /* what every seat knows: a view without its hand, unseen and history */
    uint64_t hands[DDZ_SEATS];
    uint64_t kitty;
    uint8_t lone_seat; /* the one that side 0 starts with */
    bool over, forfeited;
    leitai_move history[DDZ_MAX_HISTORY];
} ddz_state;

static inline ddz_turn ddz_current_turn(const ddz_state *game) {
    return ddz_turn_at(&game->table, game->history, game->hands[game->table.seat]);
}

/* The rank of a card of a shuffled pack. */
static inline unsigned ddz_rank_of(unsigned card) {
    return card / 4 + (card == DDZ_PACK_SIZE - 1);
}

/* Deals 17 cards to each seat, and opens the bidding. */
void ddz_begin(ddz_state *game, const leitai_rules *rules, const uint64_t hands[DDZ_SEATS]);
/* Gives that seat the kitty and the lead. */
void ddz_crown(ddz_state *game, unsigned landlord, unsigned stake);

/* These are operations of game_ops. */
void ddz_start(void *state, const leitai_rules *rules, const shuffler *cards, uint64_t deal);
int ddz_to_act(const void *state);
bool ddz_only_move(const void *state, leitai_move *move);
int ddz_skip_forced(void *state, unsigned watching);
void ddz_view(const void *state, leitai_view *view);
int ddz_play(void *state, const leitai_move *move);
void ddz_forfeit(void *state);

#endif
