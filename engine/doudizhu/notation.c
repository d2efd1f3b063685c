#include "engine/doudizhu/notation.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char rank_letters[] = "3456789TJQKA2BR";
static const char spaces[] = " \t\r\n";

static void write_cards(uint64_t cards, char *text) {
    for (cards &= 15 * DDZ_ALL_RANKS; cards; cards -= ddz_card(ddz_lowest(cards))) {
        *text++ = rank_letters[ddz_lowest(cards)];
    }
    *text = '\0';
}

ddz_string ddz_text(uint64_t cards) {
    ddz_string text;
    write_cards(cards, text.chars);
    return text;
}

void ddz_format_cards(leitai_cards cards, char text[LEITAI_TEXT_SIZE]) {
    write_cards(cards.a, text);
}

void ddz_format_move(unsigned phase, const leitai_move *move, char text[LEITAI_TEXT_SIZE]) {
    if (move->cards.b || ddz_count(move->cards.a, LEITAI_DDZ_RANKS)) {
        memcpy(text, "?", sizeof "?");
    } else if (move->cards.a) {
        write_cards(move->cards.a, text);
    } else if (phase == LEITAI_BID) {
        snprintf(text, LEITAI_TEXT_SIZE, "%u", (unsigned)move->bid);
    } else {
        memcpy(text, "pass", sizeof "pass");
    }
}

static parse_result refuse_letter(unsigned char letter, char *why) {
    if (letter > ' ' && letter <= '~') {
        snprintf(why, LEITAI_TEXT_SIZE, "'%c' is not a card: the cards are %s", letter,
                 rank_letters);
    } else {
        snprintf(why, LEITAI_TEXT_SIZE, "the byte 0x%02x is not a card: the cards are %s", letter,
                 rank_letters);
    }
    return PARSED_GARBAGE;
}

parse_result ddz_parse_cards(const char *text, uint64_t *cards, char why[LEITAI_TEXT_SIZE]) {
    parse_result result = PARSED;
    *cards = 0;
    for (text += strspn(text, spaces); *text; text += 1 + strspn(text + 1, spaces)) {
        const char *letter =
            strchr(rank_letters, *text >= 'a' && *text <= 'z' ? *text - 32 : *text);
        if (!letter) {
            return refuse_letter((unsigned char)*text, why);
        }
        const unsigned rank = (unsigned)(letter - rank_letters);
        if (ddz_count(*cards, rank) < ddz_count(DDZ_PACK, rank)) {
            *cards += ddz_card(rank);
        } else if (result == PARSED) {
            snprintf(why, LEITAI_TEXT_SIZE, "too many cards of rank %c: the pack has %u", *letter,
                     ddz_count(DDZ_PACK, rank));
            result = PARSED_IMPOSSIBLE;
        }
    }
    return result;
}

static bool is_blank(const char *text) {
    return text[strspn(text, spaces)] == '\0';
}

static bool is_integer(const char *text) {
    text += *text == '-';
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && is_blank(text + digits);
}

static parse_result parse_bid(const char *integer, leitai_move *move, char *why) {
    if (*integer < '0' || *integer > '3' || !is_blank(integer + 1)) {
        snprintf(why, LEITAI_TEXT_SIZE, "%.20s is no bid: bids are 0 to 3", integer);
        return PARSED_IMPOSSIBLE;
    }
    move->bid = (uint8_t)(*integer - '0');
    return PARSED;
}

parse_result ddz_parse_move(unsigned phase, const char *text, leitai_move *move,
                            char why[LEITAI_TEXT_SIZE]) {
    *move = (leitai_move){0};
    text += strspn(text, spaces);
    if (*text == '\0') {
        snprintf(why, LEITAI_TEXT_SIZE, "the move is empty: to pass, write \"%s\"",
                 phase == LEITAI_BID ? "0" : "pass");
        return PARSED_GARBAGE;
    }
    if (strncasecmp(text, "pass", 4) == 0 && is_blank(text + 4)) {
        return PARSED;
    }
    if (phase == LEITAI_BID && is_integer(text)) {
        return parse_bid(text, move, why);
    }
    const parse_result result = ddz_parse_cards(text, &move->cards.a, why);
    if (phase == LEITAI_BID && result == PARSED_GARBAGE) {
        snprintf(why, LEITAI_TEXT_SIZE, "a bid is one of 0, 1, 2 and 3");
    }
    return result;
}

bool ddz_read_cards(const char *name, const char *text, uint64_t *cards,
                    char why[LEITAI_TEXT_SIZE]) {
    char cause[LEITAI_TEXT_SIZE] = "expected a string of cards, such as \"3345TJ\"";
    if (text && ddz_parse_cards(text, cards, cause) == PARSED) {
        return true;
    }
    snprintf(why, LEITAI_TEXT_SIZE, "%s: %.400s", name, cause);
    return false;
}

bool ddz_read_hands(const field_reader *in, unsigned first_size, uint64_t hands[DDZ_SEATS],
                    char why[LEITAI_TEXT_SIZE]) {
    static const char *const names[DDZ_SEATS] = {"hands[0]", "hands[1]", "hands[2]"};
    if (in->list_size(in, "hands") != DDZ_SEATS) {
        snprintf(why, LEITAI_TEXT_SIZE, "hands: expected a list of three hands");
        return false;
    }
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        const unsigned size = seat == 0 ? first_size : DDZ_DEALT;
        if (!ddz_read_cards(names[seat], in->list_text(in, "hands", seat), &hands[seat], why)) {
            return false;
        }
        if (ddz_size(hands[seat]) != size) {
            snprintf(why, LEITAI_TEXT_SIZE, "%s: expected %u cards, not %u", names[seat], size,
                     ddz_size(hands[seat]));
            return false;
        }
    }
    return true;
}

bool ddz_check_pack(const uint64_t hands[DDZ_SEATS], uint64_t kitty, char why[LEITAI_TEXT_SIZE]) {
    for (unsigned rank = 0; rank < LEITAI_DDZ_RANKS; rank++) {
        const unsigned count =
            ddz_count(hands[0] + hands[1] + hands[2], rank) + ddz_count(kitty, rank);
        if (count != ddz_count(DDZ_PACK, rank)) {
            snprintf(why, LEITAI_TEXT_SIZE,
                     "hands: not one pack, which has %u of rank %c where these cards have %u",
                     ddz_count(DDZ_PACK, rank), rank_letters[rank], count);
            return false;
        }
    }
    return true;
}
