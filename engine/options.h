/* Rule options as data: each game lists its own, and one reader serves them all. */
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include <leitai/bot.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum option_type {
    OPTION_FLAG,   /* 0 or 1 */
    OPTION_CHOICE, /* an index into `choices` */
    OPTION_NUMBER, /* from `min` to `max`, a multiple of `step` */
    OPTION_LIMIT,  /* the same, or 0 for none */
    OPTION_SET     /* one bit for each of `choices` */
} option_type;

typedef struct rule_option {
    const char *key;
    size_t offset; /* of its int32_t in leitai_rules */
    option_type type;
    int32_t standard;
    const char *const *choices; /* ends with NULL */
    int32_t min, max, step;
    const char *needs; /* a flag without which it is refused, or dropped if a preset set it */
    const char *chinese;
    const char *help;
} rule_option;

typedef struct rule_setting {
    const char *key;
    int32_t value;
} rule_setting;

typedef struct rule_preset {
    const char *name;
    const char *chinese;
    const char *help;
    const rule_setting *settings; /* ends with a NULL key */
} rule_preset;

/* Both lists end with a NULL key or name. The first preset is "standard", and sets nothing. */
typedef struct rule_book {
    const rule_option *options;
    const rule_preset *presets;
    /* A contradiction that `needs` cannot express, naming its options; else NULL. May be NULL. */
    const char *(*contradiction)(const leitai_rules *rules);
} rule_book;

static inline int32_t option_get(const rule_option *option, const leitai_rules *rules) {
    return *(const int32_t *)(const void *)((const char *)rules + option->offset);
}

static inline void option_set(const rule_option *option, leitai_rules *rules, int32_t value) {
    *(int32_t *)(void *)((char *)rules + option->offset) = value;
}

const rule_option *rule_book_find(const rule_book *book, const char *key);

/* The standard rules with a preset laid over them; `preset` may be NULL. */
leitai_rules rule_book_start(const rule_book *book, uint32_t game, const rule_preset *preset);

#endif
