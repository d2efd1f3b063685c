#include "tests/support/test.h"

#include <limits.h>
#include <stdlib.h>

FILE *open_reference(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", LEITAI_DATA, name);
    FILE *file = fopen(path, "r");
    if (!file && getenv("LEITAI_REQUIRE_ALL")) {
        fail_msg("%s is required, and cannot be read", path);
    }
    if (!file) {
        print_message("skipped: %s is absent\n", path);
        skip();
    }
    return file;
}
