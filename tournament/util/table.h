/* A table for the terminal. Cells may hold a stranger's text, and columns still line up. */
#ifndef TOURNAMENT_UTIL_TABLE_H
#define TOURNAMENT_UTIL_TABLE_H

#include "tournament/util/fault.h"

#include <stdint.h>
#include <stdio.h>

typedef enum alignment { ALIGN_LEFT, ALIGN_RIGHT } alignment;
typedef enum tint { TINT_NONE, TINT_BOLD, TINT_DIM, TINT_GOOD, TINT_BAD } tint;

/* All zero is an empty table. */
typedef struct table {
    struct table_column *columns;
    struct table_cell *cells;
    size_t column_count, cell_count;
} table;

/* Columns come before any cell. If every heading is "", there is no heading line. */
void table_add_column(table *grid, const char *heading, alignment align);
/* Cells fill each row from the left. */
void table_add(table *grid, const char *format, ...) PRINTF_LIKE(2, 3);
/* A cell such as "3 crash, 1 timeout", or "0". Returns whether there is any fault. */
bool table_add_faults(table *grid, const int64_t counts[FAULT_KINDS]);
/* Colours the last cell added, on a terminal and unless NO_COLOR is set. */
void table_tint(table *grid, tint colour);
void table_print(const table *grid, FILE *out);
void table_free(table *grid);

/* One line of text that is made harmless in the same way. */
void print_line(FILE *out, tint colour, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
