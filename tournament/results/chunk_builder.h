/* Gathers a chunk's games as they end, in any order, and encodes the chunk. */
#ifndef TOURNAMENT_RESULTS_CHUNK_BUILDER_H
#define TOURNAMENT_RESULTS_CHUNK_BUILDER_H

#include "tournament/results/chunk.h"

typedef struct stored_game {
    size_t start, size;
} stored_game;

typedef struct chunk_builder {
    uint64_t first_deal;
    uint32_t deal_count;
    board *boards;
    /* Which boards are worth keeping is known only at the end, so every game waits here. */
    stored_game *games; /* [2 * offset + leg] */
    buffer store;
} chunk_builder;

void chunk_builder_init(chunk_builder *chunk, uint64_t first_deal, uint32_t deal_count);
/* In leg 0, bot a is side 0. */
void chunk_builder_add(chunk_builder *chunk, unsigned leg, const game_log *log);
/* Keeps the games of every board, or else of each bot's first faulted ones and of the highlights.
 */
void chunk_builder_encode(const chunk_builder *chunk, bool keep_all, unsigned highlight_count,
                          buffer *out);
void chunk_builder_free(chunk_builder *chunk);

#endif
