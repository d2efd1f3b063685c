#include "engine/tractor/notation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char suit_letters[] = "SHDC";
static const char rank_letters[] = "23456789TJQKA";
static const char blanks[] = " \t\r\n";

const char *const tractor_trump_names[] = {"S", "H", "D", "C", "N", NULL};
const char *const tractor_level_names[] = {"2", "3", "4", "5", "6", "7", "8", "9",
                                           "T", "J", "Q", "K", "A", "N", NULL};

bool tractor_refuse(char why[LEITAI_TEXT_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, LEITAI_TEXT_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

const char *tractor_write_faces(const face_list *faces, char text[LEITAI_TEXT_SIZE]) {
    char *out = text;
    for (unsigned i = 0; i < faces->count; i++) {
        const unsigned face = faces->face[i];
        if (i > 0) {
            *out++ = ' ';
        }
        if (face >= LEITAI_SMALL_JOKER) {
            *out++ = face == LEITAI_SMALL_JOKER ? 'B' : 'R';
            *out++ = 'J';
        } else {
            *out++ = suit_letters[suit_of(face)];
            *out++ = rank_letters[face % RANKS];
        }
    }
    *out = '\0';
    return text;
}

const char *tractor_write_in_order(const card_order *order, leitai_cards cards,
                                   char text[LEITAI_TEXT_SIZE]) {
    face_list faces;
    faces.count = 0;
    for (uint64_t rest = (cards.a | cards.b) & ALL_FACES; rest;) {
        const unsigned face = order ? lowest_face(order, rest) : first_bit(rest);
        for (unsigned copy = leitai_tractor_count(cards, face); copy > 0; copy--) {
            faces.face[faces.count++] = (uint8_t)face;
        }
        rest &= ~face_bit(face);
    }
    return tractor_write_faces(&faces, text);
}

const char *tractor_write_cards(leitai_cards cards, char text[LEITAI_TEXT_SIZE]) {
    return tractor_write_in_order(NULL, cards, text);
}

const char *tractor_write_move(leitai_cards cards, char text[LEITAI_TEXT_SIZE]) {
    return cards.a | cards.b ? tractor_write_cards(cards, text) : memcpy(text, "pass", 5);
}

static int letter_index(const char *letters, char letter) {
    const char *found = strchr(letters, letter >= 'a' && letter <= 'z' ? letter - 32 : letter);
    return found ? (int)(found - letters) : -1;
}

/* -1 if the word is not a card. */
static int read_face(const char *word, size_t length) {
    if (length != 2) {
        return -1;
    }
    const int joker = letter_index("BR", word[0]);
    if (joker >= 0) {
        return letter_index("J", word[1]) == 0 ? LEITAI_SMALL_JOKER + joker : -1;
    }
    const int suit = letter_index(suit_letters, word[0]);
    const int rank = letter_index(rank_letters, word[1]);
    return suit >= 0 && rank >= 0 ? RANKS * suit + rank : -1;
}

static parse_result refuse_word(const char *word, size_t length, char why[LEITAI_TEXT_SIZE]) {
    char shown[17] = "";
    for (size_t i = 0; i < length && i + 1 < sizeof shown; i++) {
        shown[i] = (char)(word[i] > ' ' && word[i] <= '~' ? word[i] : '?');
    }
    tractor_refuse(why,
                   "\"%s%s\" is not a card: write a suit (S, H, D, C) and a rank (2 to 9, T, J, Q, "
                   "K, A), or BJ or RJ, with spaces between cards",
                   shown, length < sizeof shown ? "" : "...");
    return PARSED_GARBAGE;
}

parse_result tractor_read_cards(const char *text, leitai_cards *cards, face_list *faces,
                                char why[LEITAI_TEXT_SIZE]) {
    face_list unwanted;
    faces = faces ? faces : &unwanted;
    faces->count = 0;
    *cards = NO_CARDS;
    parse_result result = PARSED;
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const size_t length = strcspn(text, blanks);
        const int face = read_face(text, length);
        if (face < 0) {
            return refuse_word(text, length, why);
        }
        if (cards->b & face_bit((unsigned)face)) {
            tractor_refuse(why, "the two decks have only two of %.2s", text);
            result = PARSED_IMPOSSIBLE;
        } else {
            *cards = leitai_tractor_add(*cards, leitai_tractor_card((unsigned)face));
            faces->face[faces->count++] = (uint8_t)face;
        }
        text += length;
    }
    return result;
}

parse_result tractor_read_move(const char *text, leitai_move *move, char why[LEITAI_TEXT_SIZE]) {
    *move = (leitai_move){0};
    text += strspn(text, blanks);
    if (!*text) {
        tractor_refuse(why, "the move is empty: write cards, or pass");
        return PARSED_GARBAGE;
    }
    if (strncasecmp(text, "pass", 4) == 0 && !text[4 + strspn(text + 4, blanks)]) {
        return PARSED;
    }
    return tractor_read_cards(text, &move->cards, NULL, why);
}

int tractor_read_name(const char *const *names, const char *text) {
    for (int i = 0; text && names[i]; i++) {
        if (strcasecmp(names[i], text) == 0) {
            return i;
        }
    }
    return -1;
}
