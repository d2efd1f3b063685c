/* A refusal in words that tell a bot's author what to mend. */
#include "engine/doudizhu/legality.h"
#include "engine/doudizhu/notation.h"

#include <stdio.h>

enum { KIND_SIZE = 64 };

static void name_kind(const leitai_move *move, char text[KIND_SIZE]) {
    static const struct {
        const char *alone, *chained, *units;
    } names[] = {
        [LEITAI_SINGLE] = {"a single", "a straight", "cards"},
        [LEITAI_PAIR] = {"a pair", "a chain", "pairs"},
        [LEITAI_TRIO] = {"a trio", "a plane", "trios"},
        [LEITAI_TRIO_SINGLES] = {"a trio with a single", "a plane", "trios with singles"},
        [LEITAI_TRIO_PAIRS] = {"a trio with a pair", "a plane", "trios with pairs"},
        [LEITAI_SHUTTLE] = {"a shuttle", "a shuttle", "fours"},
        [LEITAI_FOUR_SINGLES] = {"a four with two singles", "a shuttle", "fours with singles"},
        [LEITAI_FOUR_PAIRS] = {"a four with two pairs", "a shuttle", "fours with pairs"},
        [LEITAI_BOMB] = {"a bomb", NULL, NULL},
        [LEITAI_ROCKET] = {"the rocket", NULL, NULL},
    };
    if (move->length == 1 || ddz_is_bomb(move)) {
        snprintf(text, KIND_SIZE, "%s", names[move->shape].alone);
    } else {
        snprintf(text, KIND_SIZE, "%s of %u %s", names[move->shape].chained, (unsigned)move->length,
                 names[move->shape].units);
    }
}

static void explain_too_weak(const leitai_move *move, const leitai_move *last, char *text) {
    char kind[KIND_SIZE];
    char last_kind[KIND_SIZE];
    name_kind(move, kind);
    name_kind(last, last_kind);
    const char *advice = "play a higher move of that kind and length, a bomb, the rocket, or pass";
    if (last->shape == LEITAI_BOMB) {
        advice = "play a higher bomb, the rocket, or pass";
    } else if (last->shape == LEITAI_ROCKET) {
        advice = "nothing does, so pass";
    }
    snprintf(text, LEITAI_TEXT_SIZE, "%.20s (%s) does not beat %.20s (%s): %s",
             ddz_text(move->cards.a).chars, kind, ddz_text(last->cards.a).chars, last_kind, advice);
}

/* The rule that these cards most likely fell foul of. */
static const char *broken_rule(const ddz_move_set *set, uint64_t cards) {
    const uint64_t fours = ddz_at_least(cards, 4);
    if (!ddz_at_least(cards, 3)) {
        return ddz_at_least(cards, 2)
                   ? "a chain of pairs is 3 or more pairs in a row within 3 to A, and nothing else"
                   : "a straight is 5 or more ranks in a row within 3 to A";
    }
    if (ddz_has_rocket(cards) && !set->rocket_kickers) {
        return "kickers may include one joker, but not both";
    }
    if (ddz_size(fours) > 1) {
        return set->shuttle_kickers == 0 ? "this move set has no shuttles, and a four is no kicker"
               : set->shuttle_kickers == 1
                   ? "a shuttle is fours in a row within 3 to A, bare or with one single or one "
                     "pair a four, all of different ranks"
                   : "a shuttle is fours in a row within 3 to A, bare or with two singles or two "
                     "pairs a four, all of different ranks";
    }
    if (fours) {
        return set->repeated_kickers
                   ? "a four takes two single cards or two different pairs, and a kicker never has "
                     "the rank of a body card"
                   : "a four takes two singles or two pairs, all of different ranks";
    }
    return set->repeated_kickers
               ? "trios must be in a row within 3 to A, bare or with one single each or one "
                 "different pair each; three kickers of one rank may not touch the plane"
               : "trios must be in a row within 3 to A, bare or with one single each or one pair "
                 "each, all of different ranks";
}

static void explain_bid(const ddz_turn *turn, const leitai_move *move, char *text) {
    if (move->bid > DDZ_TOP_BID) {
        snprintf(text, LEITAI_TEXT_SIZE, "%u is no bid: bids are 0 to 3", (unsigned)move->bid);
    } else {
        snprintf(text, LEITAI_TEXT_SIZE, "a bid of %u does not top the earlier %u: bid more, or 0",
                 (unsigned)move->bid, (unsigned)turn->best_bid);
    }
}

void ddz_explain(const ddz_turn *turn, const leitai_move *move, char text[LEITAI_TEXT_SIZE]) {
    leitai_move judged;
    const char *plain = "";
    switch (ddz_judge_move(turn, move, &judged)) {
    case DDZ_BID_OUT_OF_RANGE:
    case DDZ_BID_TOO_LOW:
        explain_bid(turn, move, text);
        return;
    case DDZ_NOT_HELD:
        snprintf(text, LEITAI_TEXT_SIZE, "you do not hold %s: your hand is %.54s",
                 ddz_text(move->cards.a).chars, ddz_text(turn->hand).chars);
        return;
    case DDZ_NO_COMBINATION:
        snprintf(text, LEITAI_TEXT_SIZE, "%s is no move: %s", ddz_text(move->cards.a).chars,
                 broken_rule(ddz_move_set_of(turn->rules), move->cards.a));
        return;
    case DDZ_DOES_NOT_BEAT:
        explain_too_weak(&judged, turn->to_beat, text);
        return;
    case DDZ_CARDS_WHILE_BIDDING:
        plain = "it is time to bid 0 to 3, not to play cards";
        break;
    case DDZ_BID_WHILE_PLAYING:
        plain = "it is time to play cards or pass, not to bid";
        break;
    case DDZ_NOT_CARDS:
        plain = "those are not Dou Dizhu cards: `cards.a` holds 15 counts, and `cards.b` is 0";
        break;
    case DDZ_LEADER_PASSED:
        plain = "you lead this trick, and the leader may not pass";
        break;
    default:
        break;
    }
    snprintf(text, LEITAI_TEXT_SIZE, "%s", plain);
}
