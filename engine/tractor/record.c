#include "engine/tractor/record.h"

#include "engine/tractor/notation.h"

static void put_cards(field_writer *out, const char *key, leitai_cards cards) {
    char text[LEITAI_TEXT_SIZE];
    out->text(out, key, tractor_write_cards(cards, text));
}

static void put_seat(field_writer *out, const char *key, unsigned seat) {
    if (seat == LEITAI_NONE) {
        out->text(out, key, NULL);
    } else {
        out->number(out, key, seat);
    }
}

/* `tried` is the throw that failed, or NULL. */
static void put_move(field_writer *out, const leitai_move *move, const leitai_move *tried) {
    if (!move_is_wanted(out)) {
        return;
    }
    out->open_object(out, NULL);
    out->number(out, "seat", move->seat);
    out->text(out, "phase", phase_name(move->phase));
    put_cards(out, "move", move->cards);
    if (tried) {
        put_cards(out, "tried", tried->cards);
    }
    out->close(out);
}

static unsigned declaration_count(const leitai_view *table, const leitai_move *history) {
    unsigned count = 0;
    while (count < table->history_len && history[count].phase == LEITAI_DECLARE) {
        count++;
    }
    return count;
}

/* The burial is left out if `buried` is empty. */
static void put_moves(field_writer *out, const char *key, const leitai_view *table,
                      const leitai_move *history, leitai_cards buried) {
    const unsigned declarations = declaration_count(table, history);
    out->open_list(out, key);
    for (unsigned i = 0; i < declarations; i++) {
        put_move(out, &history[i], NULL);
    }
    if (table->phase == LEITAI_PLAY && buried.a) {
        const leitai_move burial = {.cards = buried, .phase = LEITAI_BURY, .seat = table->dealer};
        put_move(out, &burial, NULL);
    }
    for (unsigned i = declarations; i < table->history_len; i++) {
        const leitai_move *tried = history[i].flags & LEITAI_THROW_FAILED ? &history[i++] : NULL;
        put_move(out, &history[i], tried);
    }
    out->close(out);
}

/* The fields that records and requests share. */
static void put_table(field_writer *out, const leitai_view *table, const leitai_move *history) {
    put_seat(out, "dealer", table->dealer);
    out->text(out, "level", tractor_level_names[table->level]);
    out->text(out, "trump", table->trump == LEITAI_NONE ? NULL : tractor_trump_names[table->trump]);
    if (table->flipped != LEITAI_NONE) {
        put_cards(out, "flipped", leitai_tractor_card(table->flipped));
    }
    out->open_list(out, "team_levels");
    out->text(out, NULL, tractor_level_names[table->team_level[0]]);
    out->text(out, NULL, tractor_level_names[table->team_level[1]]);
    out->close(out);
    out->number(out, "redeals", table->redeals);
    out->open_list(out, "declared_at");
    for (unsigned i = 0; i < declaration_count(table, history); i++) {
        out->number(out, NULL, history[i].rank);
    }
    out->close(out);
}

/* Every `stride`th card of the pack, from `first` up to `end`. */
static void put_dealt(field_writer *out, const char *key, const uint8_t *pack, unsigned first,
                      unsigned end, unsigned stride) {
    face_list faces = {0};
    for (unsigned i = first; i < end; i += stride) {
        faces.face[faces.count++] = (uint8_t)face_of_id(pack[i]);
    }
    char text[LEITAI_TEXT_SIZE];
    out->text(out, key, tractor_write_faces(&faces, text));
}

/* The finished tricks. */
static void put_tricks(field_writer *out, const tractor_state *state) {
    const leitai_view *table = &state->table;
    unsigned index = declaration_count(table, state->history);
    unsigned start = index + 1;
    out->open_list(out, "tricks");
    for (; index + SEATS <= table->trick_start; index += SEATS, start += SEATS) {
        index += state->history[index].flags & LEITAI_THROW_FAILED ? 1 : 0;
        const leitai_move *plays = &state->history[index];
        out->open_object(out, NULL);
        out->number(out, "start", start);
        out->number(out, "winner", plays[trick_winner(&state->order, plays)].seat);
        out->number(out, "points", trick_points(plays));
        out->close(out);
    }
    out->close(out);
}

void tractor_describe_round(const tractor_state *state, field_writer *out) {
    const leitai_view *table = &state->table;
    out->open_list(out, "hands");
    for (unsigned seat = 0; seat < SEATS; seat++) {
        put_dealt(out, NULL, state->pack, (seat + SEATS - state->first_seat) % SEATS, DEALT_SIZE,
                  SEATS);
    }
    out->close(out);
    put_dealt(out, "kitty", state->pack, DEALT_SIZE, PACK_SIZE, 1);
    out->number(out, "first_dealt", state->first_seat);
    put_table(out, table, state->history);
    out->number(out, "points", attackers_points(state));
    out->number(out, "kitty_multiplier", state->kitty_multiplier);
    if (state->failed_throws && table->rules->throw_penalty) {
        out->number(out, "penalty", state->penalty);
    }
    out->number(out, "score", state->round_score);
    put_moves(out, "moves", table, state->history, state->kitty);
    put_tricks(out, state);
}

void tractor_describe_view(const leitai_view *view, field_writer *out) {
    out->text(out, "phase", phase_name(view->phase));
    out->number(out, "seat", view->seat);
    put_cards(out, "hand", view->hand);
    put_moves(out, "history", view, view->history, view->kitty);
    put_table(out, view, view->history);
    out->number(out, "round", view->round);
    out->number(out, "points", view->points);
    out->open_list(out, "trick");
    for (unsigned i = view->trick_start; i < view->history_len; i++) {
        put_cards(out, NULL, view->history[i].cards);
    }
    out->close(out);
    put_seat(out, "leader", view->leader);
    put_seat(out, "winner", view->winner);
    put_cards(out, "kitty", view->kitty);
    out->open_list(out, "cards_left");
    for (unsigned seat = 0; seat < SEATS; seat++) {
        out->number(out, NULL, view->cards_left[seat]);
    }
    out->close(out);
    out->open_list(out, "played");
    for (unsigned seat = 0; seat < SEATS; seat++) {
        put_cards(out, NULL, view->played[seat]);
    }
    out->close(out);
    put_cards(out, "unseen", view->unseen);
}
