#include "engine/doudizhu/legality.h"

static ddz_refusal judge_bid(const ddz_turn *turn, const leitai_move *move, leitai_move *judged) {
    if (move->cards.a || move->cards.b) {
        return DDZ_CARDS_WHILE_BIDDING;
    }
    if (move->bid > DDZ_TOP_BID) {
        return DDZ_BID_OUT_OF_RANGE;
    }
    if (move->bid != 0 && move->bid <= turn->best_bid) {
        return DDZ_BID_TOO_LOW;
    }
    judged->bid = move->bid;
    return DDZ_LEGAL;
}

static ddz_refusal judge_play(const ddz_turn *turn, const leitai_move *move, leitai_move *judged) {
    if (move->bid) {
        return DDZ_BID_WHILE_PLAYING;
    }
    if (move->cards.b || !ddz_holds(turn->hand, move->cards.a)) {
        return move->cards.b || ddz_count(move->cards.a, LEITAI_DDZ_RANKS) ? DDZ_NOT_CARDS
                                                                           : DDZ_NOT_HELD;
    }
    if (move->cards.a == 0) {
        return turn->to_beat ? DDZ_LEGAL : DDZ_LEADER_PASSED;
    }
    judged->cards.a = move->cards.a;
    if (!ddz_classify(ddz_move_set_of(turn->rules), judged)) {
        return DDZ_NO_COMBINATION;
    }
    if (!turn->to_beat) {
        judged->flags = LEITAI_LED;
        return DDZ_LEGAL;
    }
    return ddz_beats(judged, turn->to_beat) ? DDZ_LEGAL : DDZ_DOES_NOT_BEAT;
}

ddz_refusal ddz_judge_move(const ddz_turn *turn, const leitai_move *move, leitai_move *judged) {
    *judged = ddz_pass(turn);
    return turn->phase == LEITAI_BID ? judge_bid(turn, move, judged)
                                     : judge_play(turn, move, judged);
}
