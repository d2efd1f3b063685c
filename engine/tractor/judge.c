#include "engine/tractor/judge.h"

#include "engine/tractor/explain.h"
#include "engine/tractor/notation.h"
#include "engine/tractor/throw.h"

typedef struct hearing {
    const field_reader *question;
    field_writer *answer;
    char *why;
    leitai_view table;
    card_order order;
    leitai_cards used; /* so far, by the question's hands and plays */
} hearing;

static bool read_order(hearing *in) {
    const field_reader *question = in->question;
    const int trump = tractor_read_name(tractor_trump_names, question->text(question, "trump"));
    int level = tractor_read_name(tractor_level_names, question->text(question, "level"));
    int64_t number = 0;
    if (question->number(question, "level", &number) && number >= 2 && number <= 10) {
        level = (int)number - 2;
    }
    if (trump < 0) {
        return tractor_refuse(in->why, "trump must be S, H, D, C or N");
    }
    if (level < 0) {
        return tractor_refuse(in->why, "level must be 2 to 9, T, J, Q, K, A, or N for jokers");
    }
    if (level == LEITAI_JOKER_LEVEL && trump != LEITAI_NO_TRUMP) {
        return tractor_refuse(in->why, "at the joker level, trump must be N");
    }
    in->table.trump = (uint8_t)trump;
    in->table.level = (uint8_t)level;
    in->order = table_order(&in->table);
    return true;
}

/* Reads cards that lie apart from all those read so far. */
static bool take_cards(hearing *in, const char *name, const char *text, leitai_cards *cards) {
    char reason[LEITAI_TEXT_SIZE];
    *cards = NO_CARDS;
    if (!text) {
        return tractor_refuse(in->why, "%s must be cards as text, such as \"S4 S4 SA\"", name);
    }
    if (tractor_read_cards(text, cards, NULL, reason) != PARSED) {
        return tractor_refuse(in->why, "%s: %s", name, reason);
    }
    const uint64_t surplus = (in->used.b & cards->a) | (in->used.a & cards->b);
    if (surplus) {
        return tractor_refuse(in->why, "the two decks have only two of %s",
                              tractor_write_cards((leitai_cards){surplus, 0}, reason));
    }
    in->used = leitai_tractor_add(in->used, *cards);
    return true;
}

static bool take_lead(hearing *in, const char *name, const char *text, leitai_move *lead) {
    leitai_cards cards;
    if (!take_cards(in, name, text, &cards)) {
        return false;
    }
    if (!cards.a) {
        return tractor_refuse(in->why, "the lead has no cards");
    }
    const seat_turn turn = {&in->table, lead, cards, &in->order};
    if (tractor_check(&turn, cards, lead) != ALLOWED) {
        char reason[LEITAI_TEXT_SIZE];
        return tractor_refuse(in->why, "the lead is illegal: %s",
                              tractor_explain(&turn, cards, reason));
    }
    return true;
}

static bool judge_follow(hearing *in) {
    const field_reader *question = in->question;
    leitai_move lead = {0};
    leitai_cards hand;
    if (!take_lead(in, "lead", question->text(question, "lead"), &lead) ||
        !take_cards(in, "hand", question->text(question, "hand"), &hand)) {
        return false;
    }
    if (card_count(hand) < card_count(lead.cards)) {
        return tractor_refuse(in->why, "the hand has fewer cards than the lead");
    }
    const char *text = question->text(question, "play");
    if (!text) {
        return tractor_refuse(in->why, "play must be cards as text, such as \"S4 S4 SA\"");
    }
    char reason[LEITAI_TEXT_SIZE];
    leitai_move play;
    const parse_result parsed = tractor_read_move(text, &play, reason);
    if (parsed == PARSED_GARBAGE) {
        return tractor_refuse(in->why, "play: %s", reason);
    }
    if (parsed == PARSED) {
        in->table.history_len = 1;
        const seat_turn turn = {&in->table, &lead, hand, &in->order};
        tractor_explain(&turn, play.cards, reason);
    }
    in->answer->flag(in->answer, "legal", !reason[0]);
    if (reason[0]) {
        in->answer->text(in->answer, "reason", reason);
    }
    return true;
}

static bool judge_trick(hearing *in) {
    const field_reader *question = in->question;
    leitai_move plays[SEATS] = {0};
    if (question->list_size(question, "plays") != SEATS) {
        return tractor_refuse(in->why, "plays must be a list of four plays, the lead first");
    }
    if (!take_lead(in, "each play", question->list_text(question, "plays", 0), plays)) {
        return false;
    }
    for (int i = 1; i < SEATS; i++) {
        if (!take_cards(in, "each play", question->list_text(question, "plays", i),
                        &plays[i].cards)) {
            return false;
        }
        if (card_count(plays[i].cards) != card_count(plays[0].cards)) {
            return tractor_refuse(in->why, "plays[%d] must have as many cards as the lead", i);
        }
    }
    in->answer->number(in->answer, "winner", trick_winner(&in->order, plays));
    return true;
}

static bool judge_throw(hearing *in) {
    const field_reader *question = in->question;
    const leitai_rules *rules = in->table.rules;
    leitai_move lead = {0};
    leitai_cards hands[SEATS] = {{0}};
    if (!take_lead(in, "lead", question->text(question, "lead"), &lead)) {
        return false;
    }
    if (question->list_size(question, "others") != SEATS - 1) {
        return tractor_refuse(in->why, "others must be a list of three hands");
    }
    for (int i = 1; i < SEATS; i++) {
        if (!take_cards(in, "each of others", question->list_text(question, "others", i - 1),
                        &hands[i])) {
            return false;
        }
    }
    const throw_result result = tractor_throw(rules, &in->order, lead.cards, hands, 0);
    char forced[LEITAI_TEXT_SIZE];
    in->answer->flag(in->answer, "stands", result.stands);
    in->answer->text(in->answer, "forced",
                     result.stands ? NULL : tractor_write_in_order(&in->order, result.led, forced));
    if (result.penalty) {
        in->answer->number(in->answer, "penalty", result.penalty);
    }
    return true;
}

bool tractor_judge(const leitai_rules *rules, const field_reader *question, field_writer *answer,
                   char why[LEITAI_TEXT_SIZE]) {
    static const char *const kinds[] = {"follow", "trick", "throw", NULL};
    static bool (*const judges[])(hearing *) = {judge_follow, judge_trick, judge_throw};
    const int kind = tractor_read_name(kinds, question->text(question, "kind"));
    if (kind < 0) {
        return tractor_refuse(why, "kind must be follow, trick or throw");
    }
    hearing in = {.question = question,
                  .answer = answer,
                  .why = why,
                  .table = {.phase = LEITAI_PLAY, .rules = rules}};
    return read_order(&in) && judges[kind](&in);
}
