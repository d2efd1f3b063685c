#include "tournament/inspect/record_judge.h"

#include "tournament/inspect/json_compare.h"
#include "tournament/util/json_fields.h"

#include <stdlib.h>
#include <string.h>

bool record_label_read(const cJSON *record, record_label *label, error *err) {
    int64_t deal = -1, leg = -1;
    if (!json_get_int(record, "deal", &deal) || !json_get_int(record, "leg", &leg) || deal < 0 ||
        leg < 0 || leg > 1) {
        return fail_mismatch(err, "it needs a deal from 0, and a leg of 0 or 1");
    }
    *label = (record_label){.deal = (uint64_t)deal, .leg = (unsigned)leg};
    const cJSON *seats = json_get(record, "seats"), *seat = NULL;
    cJSON_ArrayForEach(seat, seats) {
        const char *name = cJSON_GetStringValue(seat);
        label->a = name && (!label->a || strcmp(name, label->a) < 0) ? name : label->a;
        label->b = name && (!label->b || strcmp(name, label->b) > 0) ? name : label->b;
    }
    if (!label->a || !label->b || label->a == label->b) {
        return fail_mismatch(err, "its seats do not name two bots");
    }
    return true;
}

record_context record_context_for(const game_ops *game, const leitai_rules *rules,
                                  const shuffler *cards, const record_label *label) {
    record_context context = {.game = game, .rules = rules, .cards = cards, .leg = label->leg};
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        context.names[label->leg][seat] = label->a;
        context.names[!label->leg][seat] = label->b;
    }
    return context;
}

static const cJSON *round_of(const cJSON *record, uint32_t round) {
    const cJSON *rounds = json_get(record, "rounds");
    return rounds ? cJSON_GetArrayItem(rounds, (int)round) : record;
}

static const cJSON *first_of(const cJSON *object, const char *key) {
    const cJSON *list = json_get(object, key);
    return cJSON_IsArray(list) ? list->child : NULL;
}

static int64_t number_or(const cJSON *object, const char *key, int64_t otherwise) {
    json_get_int(object, key, &otherwise);
    return otherwise;
}

/* ---- Dealing the record's own cards */

typedef struct own_cards {
    shuffler cards;
    const game_ops *game;
    const cJSON *record;
} own_cards;

static bool pack_of(const own_cards *own, uint32_t round, uint32_t attempt, uint8_t pack[MAX_PACK],
                    char why[LEITAI_TEXT_SIZE]) {
    const json_fields fields = json_fields_of(round_of(own->record, round));
    return own->game->pack_of_record(&fields.fields, attempt, pack, why);
}

/* A shuffle cannot fail, so bad cards give a fresh pack here, and their reason in begin_round. */
static void deal_own_cards(const shuffler *self, uint64_t deal, uint32_t round, uint32_t attempt,
                           uint8_t *pack, uint32_t count) {
    (void)deal;
    uint8_t recorded[MAX_PACK];
    char why[LEITAI_TEXT_SIZE];
    const bool whole = pack_of((const own_cards *)self, round, attempt, recorded, why);
    for (uint32_t card = 0; card < count; card++) {
        pack[card] = whole ? recorded[card] : (uint8_t)card;
    }
}

/* ---- Playing the record's moves */

typedef struct hearing {
    const game_ops *game;
    own_cards own;
    void *state;
    game_log *log;
    const cJSON *round;
    const cJSON *entry, *declared_at, *fault; /* the next of each */
} hearing;

static bool begin_round(hearing *at, uint32_t round, error *err) {
    uint8_t pack[MAX_PACK];
    char why[LEITAI_TEXT_SIZE];
    at->round = round_of(at->own.record, round);
    at->entry = first_of(at->round, "moves");
    at->declared_at = first_of(at->round, "declared_at");
    if (!at->round) {
        return fail_mismatch(err, "the record ends before the match does");
    }
    return pack_of(&at->own, round, 0, pack, why) || fail_mismatch(err, "%s", why);
}

/* Only a round's last shuffle is recorded. Everyone passed on the others. */
static bool is_recorded_shuffle(const hearing *at, const leitai_view *view) {
    return view->redeals == number_or(at->round, "redeals", 0);
}

static fault_kind kind_named(const char *name) {
    fault_kind kind = 0;
    while (name && kind + 1 < FAULT_KINDS && strcmp(name, fault_name(kind)) != 0) {
        kind++;
    }
    return kind;
}

/* Logs the record's next fault if it falls on this turn. Whatever else is wrong with it shows when
 * the record is written again. */
static void take_fault(hearing *at, const leitai_view *view) {
    game_log *log = at->log;
    const game_place place = at->game->place(at->state);
    const char *reason = json_get_text(at->fault, "reason");
    if (!reason || log->fault_count == COUNT_OF(log->faults) ||
        number_or(at->fault, "seat", -1) != view->seat ||
        number_or(at->fault, "round", 0) != place.round ||
        number_or(at->fault, "move", -1) != place.move) {
        return;
    }
    const bool forfeits = cJSON_IsTrue(json_get(at->own.record, "forfeit"));
    if (forfeits && !is_recorded_shuffle(at, view)) {
        return;
    }
    log->faults[log->fault_count++] =
        (logged_fault){.seat = view->seat,
                       .side = at->game->cast(at->state, view->seat).side,
                       .kind = kind_named(json_get_text(at->fault, "kind")),
                       .place = place,
                       .reason = text_copy(reason)};
    log->forfeited = forfeits;
    at->fault = at->fault->next;
}

/* The next entry as the move of the seat to act. For a failed throw, that is what it tried. */
static bool read_entry(const hearing *at, const leitai_view *view, leitai_move *move, error *err) {
    const char *tried = json_get_text(at->entry, "tried");
    const char *text = tried ? tried : json_get_text(at->entry, "move");
    const char *phase = json_get_text(at->entry, "phase");
    char why[LEITAI_TEXT_SIZE];
    if (!at->entry) {
        return fail_mismatch(err, "the moves end before the game does");
    }
    if (!text || !phase) {
        return fail_mismatch(err, "it needs a phase and a move");
    }
    if (strcmp(phase, phase_name(view->phase)) != 0 ||
        number_or(at->entry, "seat", -1) != view->seat) {
        return fail_mismatch(err, "that seat cannot %.20s \"%.200s\" there: seat %u is to %s",
                             phase, text, view->seat, phase_name(view->phase));
    }
    if (at->game->parse_move(view->phase, text, move, why) != PARSED) {
        return fail_mismatch(err, "\"%.200s\" is not a move: %s", text, why);
    }
    if (at->game->helpers.check(view, move) != 0) {
        return fail_mismatch(err, "seat %u may not %s \"%.200s\": %s", view->seat, phase, text,
                             at->game->helpers.explain(view, move, why));
    }
    return true;
}

/* A record leaves out the turns on which a seat declined to declare. */
static bool declares_now(const hearing *at, const leitai_view *view) {
    leitai_move move = {0};
    int64_t cards_dealt = 0;
    error ignored;
    return is_recorded_shuffle(at, view) && json_as_int(at->declared_at, &cards_dealt) &&
           read_entry(at, view, &move, &ignored) && move.rank == cards_dealt;
}

static bool make_move(hearing *at, unsigned phase, const leitai_move *move, error *err) {
    leitai_move only;
    if (!at->game->only_move(at->state, &only)) {
        game_log_add_move(at->log, phase, move);
    }
    return at->game->play(at->state, move) == 0 || fail_mismatch(err, "a move is refused");
}

static bool take_turn(hearing *at, error *err) {
    leitai_view view;
    leitai_move move = {0};
    at->game->view(at->state, &view);
    const bool declaring = view.phase == LEITAI_DECLARE;
    take_fault(at, &view);
    if (at->log->forfeited) {
        at->game->forfeit(at->state);
        return true;
    }
    if (!declaring || declares_now(at, &view)) {
        if (!read_entry(at, &view, &move, err)) {
            return fail_at(err, "moves[%u]", at->game->place(at->state).move);
        }
        at->entry = at->entry->next;
        at->declared_at = declaring ? at->declared_at->next : at->declared_at;
    }
    return make_move(at, view.phase, &move, err);
}

static bool play_record(hearing *at, bool in_rounds, error *err) {
    for (uint32_t round = 0;; round++) {
        bool legal = begin_round(at, round, err);
        while (legal && at->game->to_act(at->state) >= 0) {
            legal = take_turn(at, err);
        }
        if (!legal) {
            return in_rounds && fail_at(err, "rounds[%u]", round);
        }
        if (at->game->to_act(at->state) == GAME_OVER) {
            at->log->outcome = at->game->outcome(at->state);
            return true;
        }
        at->game->next_round(at->state);
    }
}

static bool is_written_so(const record_context *context, const game_log *log, const cJSON *record,
                          error *err) {
    buffer line = {0};
    const bool same = record_write(context, log, &line, err) &&
                      json_matches_text(record, buffer_text(&line), line.size, err);
    buffer_free(&line);
    return same;
}

bool record_judge(const game_ops *game, const leitai_rules *rules, const shuffler *cards,
                  const cJSON *record, judged_game *judged, error *err) {
    record_label label;
    *judged = (judged_game){0};
    if (!record_label_read(record, &label, err)) {
        return false;
    }
    hearing at = {.game = game,
                  .own = {{deal_own_cards}, game, record},
                  .state = allocate(1, game->state_size),
                  .log = &judged->log,
                  .fault = first_of(record, "faults")};
    const record_context context =
        record_context_for(game, rules, cards ? cards : &at.own.cards, &label);
    judged->log.deal = label.deal;
    game->start(at.state, rules, context.cards, label.deal);
    const bool sound = play_record(&at, game->traits(rules).rounds, err) &&
                       is_written_so(&context, &judged->log, record, err);
    free(at.state);
    if (sound) {
        judged->seats = seat_outcomes_of(&context, &judged->log);
    }
    return sound;
}
