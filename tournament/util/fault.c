#include "tournament/util/fault.h"

#include <stdarg.h>
#include <stdio.h>

const char *fault_name(fault_kind kind) {
    static const char *const names[FAULT_KINDS] = {"illegal", "crash", "timeout", "protocol"};
    return names[kind];
}

void fault_set(fault *why, fault_kind kind, const char *format, ...) {
    fault fresh = {.kind = kind}; /* the arguments may quote the old reason */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.reason, sizeof fresh.reason, format, arguments);
    va_end(arguments);
    *why = fresh;
}
