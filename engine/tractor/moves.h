/* Legal moves for bots: all of them where they are few, else a selection. */
#ifndef ENGINE_TRACTOR_MOVES_H
#define ENGINE_TRACTOR_MOVES_H

#include "engine/tractor/turn.h"

/* A list is complete if the leader holds no more cards than this, or a follower has no more legal
 * plays than this. */
enum { ALL_LEADS_HAND = 6, ALL_FOLLOWS_LIMIT = 64 };
/* A hand has at most 25 singles, 12 pairs and about 110 tractors. */
enum { MAX_LISTED = 256 };

/* As leitai_host.moves and leitai_host.complete. */
leitai_moves tractor_moves(const leitai_view *view);
leitai_move tractor_complete(const leitai_view *view, const uint8_t *faces, size_t count);

/* These write their list to `out`, which has room for MAX_LISTED. */
leitai_moves tractor_list_leads(const seat_turn *turn, leitai_move *out);
leitai_moves tractor_list_follows(const seat_turn *turn, leitai_move *out);

#endif
