/* Cards, moves, trumps and levels as text. */
#ifndef ENGINE_TRACTOR_NOTATION_H
#define ENGINE_TRACTOR_NOTATION_H

#include "engine/game.h"
#include "engine/tractor/cards.h"

/* Each ends with NULL. Levels go up to the joker level. */
extern const char *const tractor_trump_names[];
extern const char *const tractor_level_names[];

/* Cards in the order in which they are written. */
typedef struct face_list {
    unsigned count;
    uint8_t face[PACK_SIZE];
} face_list;

/* The writers return `text`. */
const char *tractor_write_faces(const face_list *faces, char text[LEITAI_TEXT_SIZE]);
/* By suit and rank, and then the jokers. */
const char *tractor_write_cards(leitai_cards cards, char text[LEITAI_TEXT_SIZE]);
/* From low to high; as above if `order` is NULL. */
const char *tractor_write_in_order(const card_order *order, leitai_cards cards,
                                   char text[LEITAI_TEXT_SIZE]);
const char *tractor_write_move(leitai_cards cards, char text[LEITAI_TEXT_SIZE]);

/* Reads any number of cards, even none. `faces` may be NULL. */
parse_result tractor_read_cards(const char *text, leitai_cards *cards, face_list *faces,
                                char why[LEITAI_TEXT_SIZE]);
parse_result tractor_read_move(const char *text, leitai_move *move, char why[LEITAI_TEXT_SIZE]);
/* The index of `text` among the names, in either letter case; -1 if it is not there or is NULL. */
int tractor_read_name(const char *const *names, const char *text);

/* Writes a reason, and returns false. */
__attribute__((format(printf, 2, 3))) bool tractor_refuse(char why[LEITAI_TEXT_SIZE],
                                                          const char *format, ...);

#endif
