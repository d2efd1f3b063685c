/* A bot's output, kept in a file of bounded size that all its processes append to. */
#ifndef TOURNAMENT_SEAT_LOG_H
#define TOURNAMENT_SEAT_LOG_H

#include <stdbool.h>
#include <stddef.h>

enum { LOG_LIMIT = 1 << 20 };

/* Set `path`, which must outlive it, and leave the rest zero. A NULL path discards everything. */
typedef struct capped_log {
    const char *path;
    bool full;
} capped_log;

/* The file and its folder are made at the first byte. A log that cannot be written is dropped. */
void capped_log_add(capped_log *log, const void *bytes, size_t size);

#endif
