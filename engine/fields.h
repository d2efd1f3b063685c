/* Named values in and out, so that a game can describe itself without knowing about JSON. */
#ifndef ENGINE_FIELDS_H
#define ENGINE_FIELDS_H

#include <stdbool.h>
#include <stdint.h>

/* Inside a list, `key` is NULL. */
typedef struct field_writer field_writer;
struct field_writer {
    void (*text)(field_writer *out, const char *key, const char *value); /* NULL writes null */
    void (*number)(field_writer *out, const char *key, int64_t value);
    void (*flag)(field_writer *out, const char *key, bool value);
    void (*open_list)(field_writer *out, const char *key);
    void (*open_object)(field_writer *out, const char *key);
    void (*close)(field_writer *out);
    /* Optional, and asked before each entry of a list of moves: true if its reader has that one. */
    bool (*has_move)(field_writer *out);
};

static inline bool move_is_wanted(field_writer *out) {
    return !out->has_move || !out->has_move(out);
}

/* A value that is absent or of another type reads as NULL, false or -1. */
typedef struct field_reader field_reader;
struct field_reader {
    bool (*has)(const field_reader *in, const char *key); /* present, and not null */
    const char *(*text)(const field_reader *in, const char *key);
    bool (*number)(const field_reader *in, const char *key, int64_t *value);
    int (*list_size)(const field_reader *in, const char *key);
    const char *(*list_text)(const field_reader *in, const char *key, int index);
};

#endif
