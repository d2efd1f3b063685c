/* The policy proposes a few moves, and each is tried in many imagined deals. The policy alone is
 * 81 Elo above the planner. Other figures in the Tractor search are gains over the policy
 * alone, at a work of 30. */
#include "tractor.h"

#include "../planner/tractor.h"
#include "tractor_playout.h"
#include "tractor_policy.h"
#include "tractor_world.h"

#include <string.h>

/* A step is one imagined play or one forecast. */
enum { STEPS_PER_WORK = 25, WORLDS_PER_ROUND = 8 };
enum { MAX_CANDIDATES = 12, MAX_PLAYS = 5 };

/* A play that the policy scores this far below its favourite is not tried. */
static const float SCORE_WINDOW = 6;
/* One unit of the policy's score is worth this many points: once, and again in every world. */
static const float PRIOR_ONCE = 8;
static const float PRIOR_PER_WORLD = 0.1f;
/* The gap between two candidates that luck can open in one world. */
static const float LUCK = 14;
/* How much more noise each further burial is drawn with. */
static const float BURIAL_NOISE = 0.4f;

typedef struct candidate {
    leitai_move move;
    float prior; /* the policy's score, less that of its favourite */
    float total; /* over the worlds so far, for the searching team */
} candidate;

typedef struct shortlist {
    candidate entry[MAX_CANDIDATES];
    unsigned count, worlds;
} shortlist;

/* ---- What to try ---- */

static void list_plays(const tractor_table *table, shortlist *list) {
    policy_ranking ranking;
    policy_rank(tractor_policy_weights, table, &ranking);
    const float top = ranking.score[ranking.best];
    const bool late = leitai_tractor_size(table->view->hand) <= PLAY_OUT_FROM;
    uint64_t taken = 0;
    while (list->count < MAX_PLAYS && list->count < ranking.choices.count) {
        unsigned next = lowest_bit(~taken);
        for (unsigned i = next; i < ranking.choices.count; i++) {
            next = !(taken >> i & 1) && ranking.score[i] > ranking.score[next] ? i : next;
        }
        if (!late && ranking.score[next] < top - SCORE_WINDOW) {
            break;
        }
        taken |= UINT64_C(1) << next;
        list->entry[list->count++] =
            (candidate){.move = ranking.choices.move[next], .prior = ranking.score[next] - top};
    }
}

typedef struct burial_draw {
    uint64_t *rng;
    float noise;
} burial_draw;

static leitai_move pick_with_noise(const tractor_table *table, void *context) {
    const burial_draw *draw = context;
    policy_ranking ranking;
    policy_rank(tractor_policy_weights, table, &ranking);
    unsigned best = 0;
    for (unsigned i = 0; i < ranking.choices.count; i++) {
        ranking.score[i] += draw->noise * (float)table->host->random_below(draw->rng, 1024) / 1024;
        best = ranking.score[i] > ranking.score[best] ? i : best;
    }
    return ranking.choices.move[best];
}

/* The policy's own burial, and others that it makes under more and more noise. Comparing
 * them gains no Elo that can be measured (-1 +- 4). */
static void list_burials(const tractor_table *table, uint64_t *rng, shortlist *list) {
    for (unsigned i = 0; i < 3 * MAX_CANDIDATES && list->count < MAX_CANDIDATES; i++) {
        burial_draw draw = {rng, BURIAL_NOISE * (float)i};
        const leitai_move move = choices_bury(table->host, table->view, pick_with_noise, &draw);
        bool is_new = true;
        for (unsigned j = 0; j < list->count; j++) {
            is_new &= memcmp(&list->entry[j].move.cards, &move.cards, sizeof move.cards) != 0;
        }
        if (is_new) {
            list->entry[list->count++] = (candidate){.move = move, .prior = i > 0 ? -2 : 0};
        }
    }
}

/* ---- Trying it ---- */

/* Every candidate meets the same world, so luck cancels out between them. */
static void try_one_world(const tractor_table *table, shortlist *list, uint64_t *rng,
                          uint64_t *steps) {
    const leitai_host *host = table->host;
    const leitai_view *view = table->view;
    WORLD_SPACE(world, host);
    WORLD_SPACE(copy, host);
    world_deal(table, world, rng);
    for (unsigned i = 0; i < list->count; i++) {
        memcpy(copy, world, host->sim_size);
        host->sim_play(copy, &list->entry[i].move);
        const float worth = playout_worth(host, copy, leitai_tractor_size(view->hand), steps);
        list->entry[i].total += seat_defends(view, view->seat) ? -worth : worth;
    }
    list->worlds++;
    ++*steps;
}

/* The policy's opinion counts for less as worlds come in. */
static float merit(const shortlist *list, unsigned i) {
    const candidate *entry = &list->entry[i];
    const float worlds = (float)list->worlds;
    return (entry->total + entry->prior * (PRIOR_ONCE + PRIOR_PER_WORLD * worlds)) / worlds;
}

static unsigned favourite(const shortlist *list) {
    unsigned best = 0;
    for (unsigned i = 1; i < list->count; i++) {
        best = merit(list, i) > merit(list, best) ? i : best;
    }
    return best;
}

/* Drops what trails by more than luck explains; luck shrinks with the root of the worlds tried. */
static void drop_hopeless(shortlist *list) {
    const float best = merit(list, favourite(list));
    unsigned kept = 0;
    for (unsigned i = 0; i < list->count; i++) {
        const float gap = best - merit(list, i);
        if (gap * gap * (float)list->worlds <= LUCK * LUCK) {
            list->entry[kept++] = list->entry[i];
        }
    }
    list->count = kept;
}

leitai_move search_tractor(const leitai_host *host, const leitai_view *view, uint32_t work,
                           uint64_t *rng) {
    if (view->phase == LEITAI_DECLARE) {
        return planner_tractor_declare(host, view);
    }
    tractor_table table;
    shortlist list = {0};
    table_read(&table, host, view);
    if (view->phase == LEITAI_BURY) {
        list_burials(&table, rng, &list);
    } else {
        list_plays(&table, &list);
    }
    for (uint64_t steps = 0; list.count > 1 && steps < (uint64_t)work * STEPS_PER_WORK;) {
        try_one_world(&table, &list, rng, &steps);
        if (list.worlds % WORLDS_PER_ROUND == 0) {
            drop_hopeless(&list);
        }
    }
    return list.entry[list.worlds > 0 ? favourite(&list) : 0].move;
}
