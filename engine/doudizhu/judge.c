#include "engine/doudizhu/judge.h"

#include "engine/doudizhu/movegen.h"
#include "engine/doudizhu/notation.h"
#include "engine/doudizhu/score.h"

#include <stdio.h>
#include <string.h>

static bool refuse(char *why, const char *reason) {
    snprintf(why, LEITAI_TEXT_SIZE, "%s", reason);
    return false;
}

static bool read_last(const leitai_rules *rules, const field_reader *question, leitai_move *last,
                      char *why) {
    if (question->has(question, "last") &&
        !ddz_read_cards("last", question->text(question, "last"), &last->cards.a, why)) {
        return false;
    }
    if (last->cards.a == 0) {
        return true;
    }
    ddz_set_move(last, last->cards.a, ddz_classify(rules, last->cards.a));
    if (last->shape == LEITAI_PASS) {
        snprintf(why, LEITAI_TEXT_SIZE, "last: %s is no move", ddz_text(last->cards.a).chars);
        return false;
    }
    return true;
}

static bool judge_legal(const leitai_rules *rules, const field_reader *question,
                        field_writer *answer, char *why) {
    /* Too large for a stack. Only `leitai judge` comes here, from its one thread. */
    static leitai_move list[DDZ_PACK_MOVES];
    leitai_move last = {0};
    leitai_view view = {.phase = LEITAI_PLAY, .rules = rules, .history = &last};
    if (!ddz_read_cards("hand", question->text(question, "hand"), &view.hand.a, why) ||
        !read_last(rules, question, &last, why)) {
        return false;
    }
    if (view.hand.a == 0) {
        return refuse(why, "hand: expected at least one card");
    }
    view.history_len = last.cards.a != 0;
    const leitai_moves legal = ddz_list_moves(&view, list, DDZ_PACK_MOVES);
    answer->open_list(answer, "legal");
    for (uint32_t i = 0; i < legal.count; i++) {
        char text[LEITAI_TEXT_SIZE];
        ddz_format_move(LEITAI_PLAY, &list[i], text);
        answer->text(answer, NULL, text);
    }
    answer->close(answer);
    return true;
}

/* Any three of the landlord's cards will do as the kitty. */
static void begin_game(ddz_state *game, const leitai_rules *rules, uint64_t hands[DDZ_SEATS]) {
    for (unsigned i = 0; i < DDZ_KITTY_SIZE; i++) {
        hands[0] -= ddz_card(ddz_lowest(hands[0]));
    }
    ddz_begin(game, rules, hands);
    ddz_crown(game, 0, 1);
}

/* An illegal move reads as PARSED_IMPOSSIBLE. */
static parse_result play_text(ddz_state *game, const char *text, char *reason) {
    leitai_move move;
    if (!text) {
        refuse(reason, "expected a string, such as \"33\" or \"pass\"");
        return PARSED_GARBAGE;
    }
    const parse_result parsed = ddz_parse_move(LEITAI_PLAY, text, &move, reason);
    if (parsed != PARSED || ddz_play(game, &move) == DDZ_LEGAL) {
        return parsed;
    }
    if (game->over) {
        snprintf(reason, LEITAI_TEXT_SIZE, "the game is over: seat %u has gone out",
                 (unsigned)game->table.winner);
    } else {
        const ddz_turn turn = ddz_current_turn(game);
        ddz_explain(&turn, &move, reason);
    }
    return PARSED_IMPOSSIBLE;
}

static bool judge_game(const leitai_rules *rules, const field_reader *question,
                       field_writer *answer, char *why) {
    uint64_t hands[DDZ_SEATS];
    if (!ddz_read_hands(question, DDZ_MAX_HAND, hands, why) || !ddz_check_pack(hands, 0, why)) {
        return false;
    }
    const int count = question->list_size(question, "moves");
    if (count < 0) {
        return refuse(why, "moves: expected a list of moves");
    }
    ddz_state game;
    begin_game(&game, rules, hands);
    for (int i = 0; i < count; i++) {
        char reason[LEITAI_TEXT_SIZE];
        const parse_result result =
            play_text(&game, question->list_text(question, "moves", i), reason);
        if (result == PARSED_GARBAGE) {
            snprintf(why, LEITAI_TEXT_SIZE, "moves[%d]: %.400s", i, reason);
            return false;
        }
        if (result == PARSED_IMPOSSIBLE) {
            answer->number(answer, "illegal", i);
            answer->text(answer, "reason", reason);
            return true;
        }
    }
    if (!game.over) {
        return refuse(why, "moves: the game is unfinished, as nobody has gone out");
    }
    const ddz_result result = ddz_result_of(&game);
    answer->text(answer, "winner", result.score > 0 ? "landlord" : "peasants");
    answer->number(answer, "bombs", result.bombs);
    return true;
}

bool ddz_judge(const leitai_rules *rules, const field_reader *question, field_writer *answer,
               char why[LEITAI_TEXT_SIZE]) {
    const char *kind = question->text(question, "kind");
    if (kind && strcmp(kind, "legal") == 0) {
        return judge_legal(rules, question, answer, why);
    }
    if (kind && strcmp(kind, "game") == 0) {
        return judge_game(rules, question, answer, why);
    }
    return refuse(why, "kind: expected \"legal\" or \"game\" for Dou Dizhu");
}
