/* Writes JSON straight into a buffer. Unlike a cJSON tree it keeps 64-bit integers exact, rounds
 * reals as asked, and allocates nothing for each value. */
#ifndef TOURNAMENT_UTIL_JSON_WRITER_H
#define TOURNAMENT_UTIL_JSON_WRITER_H

#include "engine/fields.h"
#include "tournament/util/buffer.h"

typedef struct json_writer {
    field_writer fields; /* the same writer, as the engine takes it */
    buffer *out;
    unsigned depth, spread;
    uint64_t lists; /* a bit for each open level that is a list */
    bool empty;     /* the innermost level has no value yet */
} json_writer;

/* The outer `spread` levels get one value a line; 0 writes a single compact line. */
json_writer json_writer_on(buffer *out, unsigned spread);

/* `key` is NULL in a list and at the top. */
void json_open_object(json_writer *json, const char *key);
void json_open_list(json_writer *json, const char *key);
void json_close(json_writer *json);
/* NULL writes null. Malformed UTF-8 is replaced by U+FFFD. */
void json_put_text(json_writer *json, const char *key, const char *value);
void json_put_int(json_writer *json, const char *key, int64_t value);
void json_put_flag(json_writer *json, const char *key, bool value);
/* Rounded to `decimals` places; a value that is not finite writes null. */
void json_put_real(json_writer *json, const char *key, double value, int decimals);
/* `value` is JSON already. */
void json_put_raw(json_writer *json, const char *key, const char *value);

#endif
