/* What the networks are told. A feature is a small number that picks one row from its own range. */
#ifndef BOTS_SEARCH_DOUDIZHU_FEATURES_H
#define BOTS_SEARCH_DOUDIZHU_FEATURES_H

#include "doudizhu_net.h"
#include "doudizhu_table.h"

/* The sums of those ranges. */
enum { DZ_PUBLIC_ROWS = 888, DZ_CHOICE_ROWS = 1244, DZ_OPEN_ROWS = 1583 };

/* Each function returns the row after its last range. */

/* What the seat to move knows of the other two; rows from 0. */
unsigned dz_describe_public(const dz_table *table, dz_inputs *inputs);

/* A move of that seat and the hand that it leaves; rows from DZ_PUBLIC_ROWS. */
unsigned dz_describe_choice(const dz_table *table, const leitai_move *move, const dz_plan *after,
                            dz_inputs *inputs);

/* The table with every hand face up; rows from 0. */
unsigned dz_describe_open(const dz_table *table, dz_inputs *inputs);

#endif
