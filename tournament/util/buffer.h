/* Growable bytes. All zero is an empty buffer. */
#ifndef TOURNAMENT_UTIL_BUFFER_H
#define TOURNAMENT_UTIL_BUFFER_H

#include "tournament/util/memory.h"

#include <stdint.h>

typedef struct buffer {
    uint8_t *data;
    size_t size, capacity;
} buffer;

void buffer_grow(buffer *out, size_t extra);

/* Room for `extra` bytes at the end. The caller adds what it used to `size`. */
static inline uint8_t *buffer_reserve(buffer *out, size_t extra) {
    if (out->capacity - out->size <= extra) {
        buffer_grow(out, extra);
    }
    return out->data + out->size;
}

static inline void buffer_add_byte(buffer *out, uint8_t byte) {
    *buffer_reserve(out, 1) = byte;
    out->size++;
}

void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_add_text(buffer *out, const char *text);
void buffer_printf(buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* The contents as a string, valid until the buffer changes. */
char *buffer_text(buffer *out);
void buffer_free(buffer *out);

#endif
