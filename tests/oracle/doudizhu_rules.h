/* Dou Dizhu's rules written out slowly and plainly, sharing no code with the engine. */
#ifndef TESTS_ORACLE_DOUDIZHU_RULES_H
#define TESTS_ORACLE_DOUDIZHU_RULES_H

#include <leitai/bot.h>
#include <stdbool.h>

/* Every move of a move set, with its cards, shape, length and rank. */
leitai_moves oracle_ddz_all_moves(int move_set);
/* NULL if the cards are no move. */
const leitai_move *oracle_ddz_read(int move_set, uint64_t cards);

/* Whether a hand may play this move after `last`, which is NULL for a lead. */
bool oracle_ddz_allows(uint64_t hand, const leitai_move *last, const leitai_move *move);

#endif
