#include "tournament/inspect/parting.h"

static uint32_t step_of(const game_walk *walk) {
    return walk->game->place(walk->state).step;
}

static bool choose_alike(const game_walk *one, const game_walk *other) {
    if (one->forfeits || other->forfeits) {
        return one->forfeits && other->forfeits && step_of(one) == step_of(other);
    }
    return one->move.cards.a == other->move.cards.a && one->move.cards.b == other->move.cards.b &&
           one->move.bid == other->move.bid;
}

bool parting_find(parting *split, const record_context *context, const game_log *one,
                  const game_log *other) {
    game_walk *walks = split->walks;
    game_walk_start(&walks[0], context, one);
    game_walk_start(&walks[1], context, other);
    for (;;) {
        const bool going[2] = {game_walk_next(&walks[0]), game_walk_next(&walks[1])};
        if (!going[0] && !going[1]) {
            return false;
        }
        if (going[0] != going[1] || !choose_alike(&walks[0], &walks[1])) {
            break;
        }
    }
    /* If one forfeits at a forced move, the other has gone past it. */
    const game_walk *earlier = &walks[step_of(&walks[1]) < step_of(&walks[0])];
    split->state = earlier->state;
    split->side = context->game->cast(earlier->state, (unsigned)earlier->seat).side;
    return true;
}

static void put_choice(const parting *split, const game_walk *walk, unsigned phase,
                       json_writer *json, const char *key) {
    const game_ops *game = walk->game;
    const bool went_past = step_of(walk) != game->place(split->state).step;
    leitai_move move = walk->move;
    char text[LEITAI_TEXT_SIZE];
    if (went_past) {
        game->only_move(split->state, &move);
    }
    game->format_move(phase, &move, text);
    json_put_text(json, key, walk->forfeits && !went_past ? NULL : text);
}

void parting_write(const parting *split, json_writer *json) {
    const game_ops *game = split->walks[0].game;
    const game_place place = game->place(split->state);
    leitai_view view;
    char hand[LEITAI_TEXT_SIZE];
    game->view(split->state, &view);
    game->format_cards(view.hand, hand);
    if (game->traits(view.rules).rounds) {
        json_put_int(json, "round", place.round);
    } else {
        json_put_text(json, "round", NULL);
    }
    json_put_int(json, "move", place.move);
    json_put_int(json, "seat", view.seat);
    json_put_text(json, "phase", phase_name(view.phase));
    json_put_text(json, "hand", hand);
    put_choice(split, &split->walks[0], view.phase, json, "old_move");
    put_choice(split, &split->walks[1], view.phase, json, "new_move");
    json_open_object(json, "position");
    game->describe_view(&view, &json->fields);
    json_close(json);
}

void parting_free(parting *split) {
    game_walk_free(&split->walks[0]);
    game_walk_free(&split->walks[1]);
}
