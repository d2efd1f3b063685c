/* For tests that compare real numbers, often with reference cases. */
#ifndef TESTS_SUPPORT_FIGURES_H
#define TESTS_SUPPORT_FIGURES_H

#include "tests/support/test.h"

#include <cJSON.h>

/* cmocka's own comparison works in single precision, and lets NaN through. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

double figure_named(const cJSON *object, const char *key);
double figure_at(const cJSON *list, size_t index);
double figure_in_row(const cJSON *rows, size_t row, size_t column);

/* Calls `check` on each line of a reference file, and fails if there is none. */
void check_each_case(const char *name, void (*check)(const cJSON *reference));

#endif
