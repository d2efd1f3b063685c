/* The named checks of `leitai check`. */
#ifndef TOURNAMENT_CHECK_CHECKS_H
#define TOURNAMENT_CHECK_CHECKS_H

#include "tournament/check/rehearsal.h"

typedef enum check_result { CHECK_PASSED, CHECK_FAILED, CHECK_SKIPPED } check_result;

typedef struct finding {
    const char *name;
    check_result result;
    char detail[2048];
    const char *advice; /* how to mend a failure */
} finding;

typedef void finding_report(void *context, const finding *found);

/* Puts the plan's bot through every check for one game, reporting each as it ends; a bot that does
 * not play the game gets no finding. A deal_count of 0 means as many as take a few seconds.
 * `confined` is the same bot prepared for the sandbox, or NULL. */
void checks_run(const rehearsal_plan *plan, const bot_spec *confined, finding_report *report,
                void *context);

#endif
