#include "tournament/util/table.h"

#include "tournament/util/buffer.h"
#include "tournament/util/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COLUMN_GAP = 2 };

typedef struct table_column {
    alignment align;
    size_t width;
    bool headed;
} table_column;

/* The first row holds the headings. */
typedef struct table_cell {
    char *text;
    size_t width;
    tint colour;
} table_cell;

static char *printable_format(const char *format, va_list arguments) {
    char *raw = NULL;
    if (vasprintf(&raw, format, arguments) < 0) {
        return text_copy("");
    }
    char *text = text_printable(raw);
    free(raw);
    return text;
}

static void add_cell(table *grid, size_t column, char *text) {
    const size_t width = text_width(text);
    grid->cells = grow_by_one(grid->cells, grid->cell_count, sizeof *grid->cells);
    grid->cells[grid->cell_count++] = (table_cell){.text = text, .width = width};
    if (width > grid->columns[column].width) {
        grid->columns[column].width = width;
    }
}

void table_add_column(table *grid, const char *heading, alignment align) {
    grid->columns = grow_by_one(grid->columns, grid->column_count, sizeof *grid->columns);
    grid->columns[grid->column_count] = (table_column){.align = align, .headed = *heading != 0};
    add_cell(grid, grid->column_count++, text_printable(heading));
    table_tint(grid, TINT_BOLD);
}

void table_add(table *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(grid, grid->cell_count % grid->column_count, printable_format(format, arguments));
    va_end(arguments);
}

bool table_add_faults(table *grid, const int64_t counts[FAULT_KINDS]) {
    buffer text = {0};
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        if (counts[kind]) {
            buffer_printf(&text, "%s%lld %s", text.size ? ", " : "", (long long)counts[kind],
                          fault_name(kind));
        }
    }
    const bool any = text.size > 0;
    table_add(grid, "%s", any ? buffer_text(&text) : "0");
    table_tint(grid, any ? TINT_BAD : TINT_NONE);
    buffer_free(&text);
    return any;
}

void table_tint(table *grid, tint colour) {
    grid->cells[grid->cell_count - 1].colour = colour;
}

static bool takes_colour(FILE *out) {
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    const bool dumb = terminal && strcmp(terminal, "dumb") == 0;
    return !(refused && *refused) && !dumb && isatty(fileno(out));
}

static void put_tinted(FILE *out, tint colour, const char *text) {
    static const int codes[] = {[TINT_BOLD] = 1, [TINT_DIM] = 2, [TINT_GOOD] = 32, [TINT_BAD] = 31};
    if (colour != TINT_NONE && takes_colour(out)) {
        fprintf(out, "\x1b[%dm%s\x1b[0m", codes[colour], text);
    } else {
        fputs(text, out);
    }
}

/* Spaces are owed until text follows them, so that no line ends in one. */
static void print_row(const table *grid, size_t first, FILE *out) {
    size_t owed = 0;
    for (size_t i = 0; i < grid->column_count && first + i < grid->cell_count; i++) {
        const table_column *column = &grid->columns[i];
        const table_cell *cell = &grid->cells[first + i];
        const size_t slack = column->width - cell->width;
        owed += column->align == ALIGN_RIGHT ? slack : 0;
        if (*cell->text) {
            fprintf(out, "%*s", (int)owed, "");
            put_tinted(out, cell->colour, cell->text);
            owed = 0;
        }
        owed += (column->align == ALIGN_LEFT ? slack : 0) + (column->width ? COLUMN_GAP : 0);
    }
    fputc('\n', out);
}

void table_print(const table *grid, FILE *out) {
    bool headed = false;
    for (size_t i = 0; i < grid->column_count; i++) {
        headed |= grid->columns[i].headed;
    }
    for (size_t first = headed ? 0 : grid->column_count; first < grid->cell_count;
         first += grid->column_count) {
        print_row(grid, first, out);
    }
}

void table_free(table *grid) {
    for (size_t i = 0; i < grid->cell_count; i++) {
        free(grid->cells[i].text);
    }
    free(grid->cells);
    free(grid->columns);
    *grid = (table){0};
}

void print_line(FILE *out, tint colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = printable_format(format, arguments);
    va_end(arguments);
    put_tinted(out, colour, text);
    fputc('\n', out);
    free(text);
}
