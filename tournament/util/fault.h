/* What can be counted against a bot. The journal stores these numbers. */
#ifndef TOURNAMENT_UTIL_FAULT_H
#define TOURNAMENT_UTIL_FAULT_H

#include "tournament/util/memory.h"

#include <stdbool.h>

typedef enum fault_kind {
    FAULT_ILLEGAL,
    FAULT_CRASH,
    FAULT_TIMEOUT,
    FAULT_PROTOCOL,
    FAULT_KINDS
} fault_kind;

/* The reason goes into the records, so it holds no path, measured time or process id. */
typedef struct fault {
    fault_kind kind;
    char reason[1024];
} fault;

const char *fault_name(fault_kind kind);
void fault_set(fault *why, fault_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
#define fail_fault(why, kind, ...) (fault_set(why, kind, __VA_ARGS__), false)

#endif
