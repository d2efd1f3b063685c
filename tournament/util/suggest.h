/* Words that people mistype: "did you mean", and choices in any letter case. */
#ifndef TOURNAMENT_UTIL_SUGGEST_H
#define TOURNAMENT_UTIL_SUGGEST_H

#include "tournament/util/error.h"
#include "tournament/util/file.h"

/* Sets the error `unknown WHAT "WORD"`, followed by the nearest known word, or by all of them. */
void error_unknown(error *err, const char *what, const char *word, const name_list *known);
/* The same for a list that ends with NULL. */
void error_unknown_word(error *err, const char *what, const char *word, const char *const *known);
#define fail_unknown(...) (error_unknown(__VA_ARGS__), false)

/* Finds the name itself, or else the only one that differs from it in letter case alone. */
bool find_name(const name_list *known, const char *name, size_t *index);

/* Finds the word among `choices`, which ends with NULL. Letter case, spaces around it, and "_" for
 * "-" are forgiven.
 */
bool choose_word(const char *word, const char *const *choices, size_t *index, error *err);

#endif
