#include "tournament/results/record.h"

#include "tournament/util/json_writer.h"

#include <stdlib.h>

typedef struct retelling {
    const record_context *context;
    const game_log *log;
    void *state;
    size_t offset; /* of the log's next move */
} retelling;

/* Returns ROUND_OVER or GAME_OVER; or the seat for which the log has no legal move. */
static int play_round(retelling *story) {
    const game_ops *game = story->context->game;
    const game_log *log = story->log;
    for (;;) {
        /* A forfeit can fall on a forced move, so then those are made one at a time. */
        const int seat = game->skip_forced(story->state, log->forfeited ? ~0U : 0);
        if (seat < 0) {
            return seat;
        }
        if (log->forfeited &&
            game->place(story->state).step == log->faults[log->fault_count - 1].place.step) {
            game->forfeit(story->state);
            return GAME_OVER;
        }
        leitai_move move = {0};
        const bool known = (log->forfeited && game->only_move(story->state, &move)) ||
                           game_log_next_move(log, &story->offset, &move);
        if (!known || game->play(story->state, &move) != 0) {
            return seat;
        }
    }
}

typedef struct seating {
    const char *names[MAX_SEATS];
} seating;

static seating seating_now(const retelling *story) {
    const record_context *context = story->context;
    seating now = {0};
    for (unsigned seat = 0; seat < context->game->seats; seat++) {
        now.names[seat] = context->names[context->game->cast(story->state, seat).side][seat];
    }
    return now;
}

static void put_seating(json_writer *json, const char *key, seating seats, unsigned count) {
    json_open_list(json, key);
    for (unsigned seat = 0; seat < count; seat++) {
        json_put_text(json, NULL, seats.names[seat]);
    }
    json_close(json);
}

static void open_record(json_writer *json, const retelling *story) {
    json_open_object(json, NULL);
    json_put_int(json, "deal", (int64_t)story->log->deal);
    json_put_int(json, "leg", story->context->leg);
    put_seating(json, "seats", seating_now(story), story->context->game->seats);
}

static void put_faults(json_writer *json, const retelling *story, bool in_rounds) {
    const game_log *log = story->log;
    json_open_list(json, "faults");
    for (const logged_fault *at = log->faults; at < log->faults + log->fault_count; at++) {
        json_open_object(json, NULL);
        json_put_int(json, "seat", at->seat);
        json_put_text(json, "kind", fault_name(at->kind));
        json_put_text(json, "reason", at->reason);
        json_put_text(json, "bot", story->context->names[at->side][at->seat]);
        if (in_rounds) {
            json_put_int(json, "round", at->place.round);
        }
        json_put_int(json, "move", at->place.move);
        json_close(json);
    }
    json_close(json);
}

static bool tell_deal(json_writer *json, retelling *story, bool auction) {
    const game_ops *game = story->context->game;
    const seating bidders = seating_now(story);
    if (play_round(story) != GAME_OVER) {
        return false;
    }
    open_record(json, story);
    if (auction) {
        put_seating(json, "bidders", bidders, game->seats);
    }
    game->describe_round(story->state, &json->fields);
    return true;
}

static bool tell_match(json_writer *json, retelling *story) {
    const game_ops *game = story->context->game;
    open_record(json, story);
    json_open_list(json, "rounds");
    for (int end = ROUND_OVER; end == ROUND_OVER;) {
        end = play_round(story);
        if (end >= 0) {
            return false;
        }
        open_record(json, story);
        game->describe_round(story->state, &json->fields);
        json_close(json);
        if (end == ROUND_OVER) {
            game->next_round(story->state);
        }
    }
    json_close(json);
    json_put_int(json, "score", game->outcome(story->state).score);
    return true;
}

bool record_write(const record_context *context, const game_log *log, buffer *out, error *err) {
    const game_ops *game = context->game;
    const game_traits traits = game->traits(context->rules);
    retelling story = {context, log, reallocate(NULL, 1, game->state_size), 0};
    game->start(story.state, context->rules, context->cards, log->deal);

    const size_t start = out->size;
    json_writer json = json_writer_on(out, 0);
    const bool ended =
        traits.rounds ? tell_match(&json, &story) : tell_deal(&json, &story, traits.auction);
    free(story.state);
    if (!ended || story.offset != log->moves.size) {
        out->size = start;
        return fail_input(err, "the moves kept for deal %llu, leg %u are not a legal game",
                          (unsigned long long)log->deal, context->leg);
    }
    if (log->fault_count) {
        put_faults(&json, &story, traits.rounds);
    }
    if (log->forfeited) {
        json_put_flag(&json, "forfeit", true);
    }
    json_close(&json);
    buffer_add_byte(out, '\n');
    return true;
}
