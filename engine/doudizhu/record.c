#include "engine/doudizhu/record.h"

#include "engine/doudizhu/notation.h"
#include "engine/doudizhu/score.h"

static void write_cards(field_writer *out, const char *key, uint64_t cards) {
    out->text(out, key, ddz_text(cards).chars);
}

static void write_seat(field_writer *out, const char *key, unsigned seat) {
    if (seat == LEITAI_NONE) {
        out->text(out, key, NULL);
    } else {
        out->number(out, key, seat);
    }
}

static void write_moves(field_writer *out, const char *key, const leitai_move *moves,
                        unsigned count) {
    char text[LEITAI_TEXT_SIZE];
    out->open_list(out, key);
    for (const leitai_move *move = moves; move < moves + count; move++) {
        if (!move_is_wanted(out)) {
            continue;
        }
        ddz_format_move(move->phase, move, text);
        out->open_object(out, NULL);
        out->number(out, "seat", move->seat);
        out->text(out, "phase", phase_name(move->phase));
        out->text(out, "move", text);
        out->close(out);
    }
    out->close(out);
}

/* The seat that played last in the trick that starts at `start`. */
static unsigned trick_winner(const ddz_state *game, unsigned start) {
    unsigned winner = game->history[start].seat;
    for (unsigned i = start + 1;
         i < game->table.history_len && !(game->history[i].flags & LEITAI_LED); i++) {
        winner = game->history[i].cards.a ? game->history[i].seat : winner;
    }
    return winner;
}

static void write_tricks(field_writer *out, const ddz_state *game) {
    out->open_list(out, "tricks");
    for (unsigned i = 0; i < game->table.history_len; i++) {
        if (game->history[i].flags & LEITAI_LED) {
            out->open_object(out, NULL);
            out->number(out, "start", i);
            out->number(out, "winner", trick_winner(game, i));
            out->close(out);
        }
    }
    out->close(out);
}

void ddz_describe_round(const void *state, field_writer *out) {
    const ddz_state *game = state;
    const leitai_view *table = &game->table;
    const ddz_result result = ddz_result_of(game);
    out->open_list(out, "hands");
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        const uint64_t picked_up = seat == table->dealer ? table->kitty.a : 0;
        write_cards(out, NULL, game->hands[seat] + table->played[seat].a - picked_up);
    }
    out->close(out);
    write_cards(out, "kitty", game->kitty);
    write_seat(out, "landlord", table->dealer);
    write_moves(out, "moves", game->history, table->history_len);
    write_tricks(out, game);
    out->number(out, "stake", table->points);
    out->number(out, "bombs", result.bombs);
    out->flag(out, "spring", result.spring);
    out->number(out, "score", result.score);
}

void ddz_describe_view(const leitai_view *view, field_writer *out) {
    const leitai_move *last = ddz_turn_of(view).to_beat;
    out->text(out, "phase", phase_name(view->phase));
    out->number(out, "seat", view->seat);
    write_cards(out, "hand", view->hand.a);
    write_moves(out, "history", view->history, view->history_len);
    write_seat(out, "landlord", view->dealer);
    write_cards(out, "kitty", view->kitty.a);
    out->open_list(out, "cards_left");
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        out->number(out, NULL, view->cards_left[seat]);
    }
    out->close(out);
    write_cards(out, "last", last ? last->cards.a : 0);
    write_seat(out, "winner", view->winner);
    write_seat(out, "leader", view->leader);
    out->number(out, "stake", view->points);
    out->open_list(out, "played");
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        write_cards(out, NULL, view->played[seat].a);
    }
    out->close(out);
    write_cards(out, "unseen", view->unseen.a);
}

bool ddz_pack_of_record(const field_reader *record, uint32_t attempt, uint8_t pack[MAX_PACK],
                        char why[LEITAI_TEXT_SIZE]) {
    (void)attempt;
    uint64_t piles[DDZ_SEATS + 1];
    if (!ddz_read_hands(record, DDZ_DEALT, piles, why) ||
        !ddz_read_cards("kitty", record->text(record, "kitty"), &piles[DDZ_SEATS], why) ||
        !ddz_check_pack(piles, piles[DDZ_SEATS], why)) {
        return false;
    }
    unsigned filled[DDZ_SEATS + 1] = {0};
    for (unsigned card = 0; card < DDZ_PACK_SIZE; card++) {
        const unsigned rank = ddz_rank_of(card);
        unsigned pile = 0;
        while (pile < DDZ_SEATS && ddz_count(piles[pile], rank) == 0) {
            pile++;
        }
        piles[pile] -= ddz_card(rank);
        pack[pile * DDZ_DEALT + filled[pile]++] = (uint8_t)card;
    }
    return true;
}
