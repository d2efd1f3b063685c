/* Cards and moves as text. */
#ifndef ENGINE_DOUDIZHU_NOTATION_H
#define ENGINE_DOUDIZHU_NOTATION_H

#include "engine/doudizhu/cards.h"
#include "engine/game.h"

/* Room for 15 cards of every rank, since a bot can send any bits. */
typedef struct ddz_string {
    char chars[15 * LEITAI_DDZ_RANKS + 1];
} ddz_string;

ddz_string ddz_text(uint64_t cards);
void ddz_format_cards(leitai_cards cards, char text[LEITAI_TEXT_SIZE]);
void ddz_format_move(unsigned phase, const leitai_move *move, char text[LEITAI_TEXT_SIZE]);

/* Any order and letter case, with or without spaces. The empty text is no cards. */
parse_result ddz_parse_cards(const char *text, uint64_t *cards, char why[LEITAI_TEXT_SIZE]);
parse_result ddz_parse_move(unsigned phase, const char *text, leitai_move *move,
                            char why[LEITAI_TEXT_SIZE]);

/* Reads the cards of a named field; false, with a reason that names it, if they are not cards of
 * one pack. `text` may be NULL. */
bool ddz_read_cards(const char *name, const char *text, uint64_t *cards,
                    char why[LEITAI_TEXT_SIZE]);
/* The same for the list `hands`, whose sizes must be `first_size`, 17 and 17. */
bool ddz_read_hands(const field_reader *in, unsigned first_size, uint64_t hands[DDZ_SEATS],
                    char why[LEITAI_TEXT_SIZE]);
/* False, with a reason, unless the hands and the kitty make one pack. */
bool ddz_check_pack(const uint64_t hands[DDZ_SEATS], uint64_t kitty, char why[LEITAI_TEXT_SIZE]);

#endif
