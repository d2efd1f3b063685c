/* What `run` and `gate` share on the command line. */
#ifndef TOURNAMENT_CLI_SESSION_FLAGS_H
#define TOURNAMENT_CLI_SESSION_FLAGS_H

#include "tournament/cli/flags.h"
#include "tournament/run/session.h"

extern const flag flag_reuse, flag_max_time, flag_strict, flag_one_table, flag_dry_run;

/* Fills in the options that those flags, --out, --resume, --force and --workers give. */
bool args_session_options(const arguments *args, session_options *options, error *err);
bool args_workers(const arguments *args, unsigned *workers, error *err);
/* Prints the error, with how to go on if work was kept, and returns its status. */
int session_report_error(const session *self, const error *err);
/* Says that the run was interrupted, and returns the status for that. */
int session_report_signal(const session *self);

#endif
