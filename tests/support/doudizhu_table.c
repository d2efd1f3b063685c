#include "tests/support/doudizhu_table.h"

#include "engine/random.h"

#include <string.h>

uint64_t ddz_cards(const char *text) {
    char why[LEITAI_TEXT_SIZE];
    uint64_t cards;
    assert_int_equal(ddz_parse_cards(text, &cards, why), PARSED);
    return cards;
}

static void copy_pack(const shuffler *self, uint64_t deal, uint32_t round, uint32_t attempt,
                      uint8_t *pack, uint32_t count) {
    (void)deal, (void)round, (void)attempt;
    memcpy(pack, ((const ddz_table *)self)->pack, count);
}

void ddz_table_at_random(ddz_table *table, uint64_t seed) {
    uint64_t rng = seed;
    memset(table, 0, sizeof *table);
    table->cards.shuffle = copy_pack;
    table->rules = rule_book_start(&doudizhu_game.rules, LEITAI_DOUDIZHU, NULL);
    table->rules.bidding = (int32_t)random_below(&rng, 2);
    table->rules.moves = (int32_t)random_below(&rng, 3);
    const bool clumped = random_below(&rng, 3) == 0;
    for (unsigned card = 0; card < DDZ_PACK_SIZE; card++) {
        const bool stays = clumped && random_below(&rng, 5) > 0;
        const unsigned place = stays ? card : random_below(&rng, card + 1);
        table->pack[card] = table->pack[place];
        table->pack[place] = (uint8_t)card;
    }
    doudizhu_game.start(&table->state, &table->rules, &table->cards, seed);
}

void ddz_table_stack(ddz_table *table, const char *rules, uint64_t deal,
                     const char *const hands[DDZ_SEATS]) {
    memset(table, 0, sizeof *table);
    table->cards.shuffle = copy_pack;
    table->rules = quoted_rules(&doudizhu_game, rules);
    uint8_t *next = table->pack;
    uint64_t left = DDZ_PACK;
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        assert_int_equal(strlen(hands[seat]), DDZ_DEALT);
        for (const char *letter = hands[seat]; *letter; letter++) {
            const uint64_t card = ddz_cards((const char[]){*letter, '\0'});
            const unsigned rank = ddz_lowest(card);
            assert_true(ddz_holds(left, card));
            left -= card;
            *next++ = (uint8_t)(rank == LEITAI_DDZ_BIG_JOKER ? DDZ_PACK_SIZE - 1
                                                             : 4 * rank + ddz_count(left, rank));
        }
    }
    doudizhu_game.start(&table->state, &table->rules, &table->cards, deal);
}

void ddz_table_end(ddz_table *table, const char *rules, const char *const hands[DDZ_SEATS],
                   unsigned leader) {
    const uint64_t held[DDZ_SEATS] = {ddz_cards(hands[0]), ddz_cards(hands[1]),
                                      ddz_cards(hands[2])};
    ddz_state *game = &table->state;
    table->rules = quoted_rules(&doudizhu_game, rules);
    ddz_begin(game, &table->rules, held);
    game->table.played[0].a = game->kitty;
    game->kitty = 0;
    ddz_crown(game, 0, 1);
    for (unsigned seat = 0; seat < DDZ_SEATS; seat++) {
        game->table.cards_left[seat] = (uint8_t)ddz_size(held[seat]);
    }
    game->table.seat = (uint8_t)leader;
    game->table.leader = (uint8_t)leader;
}

leitai_view ddz_table_view(const ddz_table *table) {
    leitai_view view;
    doudizhu_game.view(&table->state, &view);
    return view;
}

void ddz_table_play(ddz_table *table, const char *moves) {
    while (*moves) {
        const size_t length = strcspn(moves, " ");
        const leitai_view view = ddz_table_view(table);
        char text[LEITAI_TEXT_SIZE];
        leitai_move move;
        snprintf(text, sizeof text, "%.*s", (int)length, moves);
        assert_int_equal(doudizhu_game.helpers.parse(&view, text, &move), 0);
        assert_string_equal(doudizhu_game.helpers.explain(&view, &move, text), "");
        assert_int_equal(doudizhu_game.play(&table->state, &move), 0);
        moves += length + (moves[length] == ' ');
    }
}

leitai_move ddz_random_move(const leitai_view *view, uint64_t *rng) {
    const leitai_moves legal = doudizhu_game.helpers.moves(view);
    return legal.move[random_below(rng, legal.count)];
}

void ddz_for_each_turn(unsigned games,
                       void (*check)(ddz_table *table, const leitai_view *view, uint64_t *rng)) {
    for (uint64_t seed = 0; seed < games; seed++) {
        ddz_table table;
        uint64_t rng = ~seed;
        ddz_table_at_random(&table, seed);
        while (doudizhu_game.to_act(&table.state) != GAME_OVER) {
            const leitai_view view = ddz_table_view(&table);
            check(&table, &view, &rng);
            const leitai_move move = ddz_random_move(&view, &rng);
            assert_int_equal(doudizhu_game.play(&table.state, &move), 0);
        }
    }
}

const char *ddz_move_text(const leitai_view *view, leitai_move move) {
    static char text[LEITAI_TEXT_SIZE];
    return doudizhu_game.helpers.format(view, &move, text);
}
