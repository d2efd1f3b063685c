/* From a seed to the cards and to the bots' seeds. These values never change between releases. */
#ifndef TOURNAMENT_PLAY_DEAL_H
#define TOURNAMENT_PLAY_DEAL_H

#include "engine/game.h"

typedef struct deal_source {
    shuffler cards;
    uint8_t card_key[32], bot_key[32];
} deal_source;

void deal_source_init(deal_source *source, const char *seed, const game_ops *game);
/* One for each seat. They are the same in both legs, and say nothing about the cards. */
void deal_bot_seeds(const deal_source *source, uint64_t deal, uint64_t seeds[MAX_SEATS]);

#endif
