#include "engine/doudizhu/score.h"

unsigned ddz_bombs_played(const leitai_move *history, unsigned length) {
    unsigned bombs = 0;
    for (unsigned i = 0; i < length; i++) {
        bombs += ddz_is_bomb(&history[i]);
    }
    return bombs;
}

static unsigned bombs_held(const ddz_state *game) {
    unsigned bombs = 0;
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        bombs += ddz_size(ddz_at_least(game->hands[seat], 4)) + ddz_has_rocket(game->hands[seat]);
    }
    return bombs;
}

static bool is_spring(const ddz_state *game, bool landlord_won) {
    unsigned losers_plays = 0;
    for (unsigned i = 0; i < game->table.history_len; i++) {
        const leitai_move *move = &game->history[i];
        losers_plays += move->cards.a && (move->seat == game->table.dealer) != landlord_won;
    }
    return losers_plays == (landlord_won ? 0 : 1);
}

ddz_result ddz_result_of(const ddz_state *game) {
    const leitai_view *table = &game->table;
    const bool landlord_won =
        game->forfeited ? table->seat != table->dealer : table->winner == table->dealer;
    ddz_result result = {.bombs = ddz_bombs_played(game->history, table->history_len)};
    result.spring = table->rules->bidding && !game->forfeited && is_spring(game, landlord_won);
    const unsigned doublings =
        result.bombs + result.spring + (game->forfeited ? bombs_held(game) : 0);
    const int32_t value = 2 * table->points << doublings;
    result.score = landlord_won ? value : -value;
    return result;
}

casting ddz_cast(const void *state, unsigned seat) {
    const ddz_state *game = state;
    const unsigned landlord = game->table.dealer;
    if (landlord == LEITAI_NONE) {
        return (casting){.side = seat != game->lone_seat};
    }
    /* Whichever side bid for the landlord's seat keeps it, and the other takes both peasants. */
    return (casting){.side = (landlord != game->lone_seat) != (seat != landlord),
                     .position = (uint8_t)(seat - landlord + (seat < landlord ? DDZ_SEATS : 0))};
}

game_outcome ddz_outcome(const void *state) {
    const ddz_state *game = state;
    const int32_t score = ddz_result_of(game).score;
    return game->table.dealer == game->lone_seat ? (game_outcome){score, DDZ_LANDLORD}
                                                 : (game_outcome){-score, DDZ_PEASANTS};
}
