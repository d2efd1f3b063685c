/* What one game's tournament is: enough, with the boards, to write its results on any machine. */
#ifndef TOURNAMENT_RESULTS_MANIFEST_H
#define TOURNAMENT_RESULTS_MANIFEST_H

#include "engine/game.h"
#include "tournament/results/tally.h"
#include "tournament/seat/prepare.h"
#include "tournament/util/json_writer.h"

/* Results can be put together only if these are equal. */
typedef struct conditions {
    const game_ops *game;
    char *seed;
    leitai_rules rules;
    bot_limits limits;
    bool forfeit;
    uint32_t engine_version, fallback_version;
} conditions;

typedef struct manifest_bot {
    char *name;
    char fingerprint[FINGERPRINT_SIZE];
} manifest_bot;

typedef struct manifest {
    conditions conditions;
    manifest_bot *bots; /* in name order */
    size_t bot_count;
    pairing *pairs; /* sorted */
    size_t pairing_count;
    uint64_t deals;
    uint32_t shard, shards;        /* 0 and 1 for a whole run */
    uint64_t first_deal, end_deal; /* this shard's */
    bool publish_seed, record_all, rank_by_score;
    char *anchor; /* a bot's name, or NULL */
    double anchor_elo;
} manifest;

void manifest_free(manifest *plan);

/* The fields `game`, `rules`, `seed` (null unless it is to be shown), `seed_hash`, `limits`,
 * `on_fault` and `versions`, into an open object. */
void conditions_write(json_writer *json, const conditions *terms, bool show_seed);

#endif
