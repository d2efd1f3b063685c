#include "engine/options.h"

#include <string.h>

const rule_option *rule_book_find(const rule_book *book, const char *key) {
    for (const rule_option *option = book->options; option->key; option++) {
        if (strcmp(option->key, key) == 0) {
            return option;
        }
    }
    return NULL;
}

leitai_rules rule_book_start(const rule_book *book, uint32_t game, const rule_preset *preset) {
    leitai_rules rules = {.size = sizeof rules, .game = game};
    for (const rule_option *option = book->options; option->key; option++) {
        option_set(option, &rules, option->standard);
    }
    for (const rule_setting *setting = preset ? preset->settings : NULL; setting && setting->key;
         setting++) {
        option_set(rule_book_find(book, setting->key), &rules, setting->value);
    }
    return rules;
}
