#include "tournament/inspect/game_walk.h"

#include <stdlib.h>

void game_walk_start(game_walk *walk, const record_context *context, const game_log *log) {
    *walk = (game_walk){.game = context->game, .log = log, .seat = GAME_OVER};
    walk->state = allocate(1, walk->game->state_size);
    walk->game->start(walk->state, context->rules, context->cards, log->deal);
}

static bool is_forfeit(const game_walk *walk) {
    const game_log *log = walk->log;
    return log->forfeited &&
           walk->game->place(walk->state).step == log->faults[log->fault_count - 1].place.step;
}

bool game_walk_next(game_walk *walk) {
    const game_ops *game = walk->game;
    if (walk->forfeits) {
        game->forfeit(walk->state);
        return false;
    }
    if (walk->seat >= 0) {
        game->play(walk->state, &walk->move);
    }
    /* A forfeit can fall on a forced move, so then none may be skipped unseen. */
    const unsigned watched = walk->log->forfeited ? ~0U : 0;
    while ((walk->seat = game->skip_forced(walk->state, watched)) != GAME_OVER) {
        if (walk->seat == ROUND_OVER) {
            game->next_round(walk->state);
        } else if (is_forfeit(walk)) {
            walk->forfeits = true;
            return true;
        } else if (watched && game->only_move(walk->state, &walk->move)) {
            game->play(walk->state, &walk->move);
        } else {
            return game_log_next_move(walk->log, &walk->offset, &walk->move);
        }
    }
    return false;
}

void game_walk_free(game_walk *walk) {
    free(walk->state);
}

seat_outcomes seat_outcomes_of(const record_context *context, const game_log *log) {
    game_walk walk;
    game_walk_start(&walk, context, log);
    while (game_walk_next(&walk)) {
    }
    const game_outcome first = context->game->outcome(walk.state);
    const game_outcome second = {.score = -first.score, .role = !first.role};
    seat_outcomes outcomes = {0};
    for (unsigned seat = 0; seat < context->game->seats && seat < MAX_SEATS; seat++) {
        outcomes.of[seat] = context->game->cast(walk.state, seat).side ? second : first;
    }
    game_walk_free(&walk);
    return outcomes;
}
