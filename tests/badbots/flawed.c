/* Plugins whose entry is odd in one way, which a FLAW_ macro picks. */
#include <leitai/bot.h>
#include <stdio.h>

#ifdef FLAW_no_entry
#define leitai_bot_entry misspelt_entry
const leitai_bot *misspelt_entry(uint32_t host_abi);
#endif

static int decide(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    (void)self;
    *out = host->builtin(view);
    return 0;
}

#if defined(FLAW_standard_only)
static int refuse_changes(const leitai_setup *setup, void **self, char *error, size_t error_size) {
    (void)self;
    if (setup->changed_rule_count) {
        snprintf(error, error_size, "I do not know %s=%s", setup->changed_rules[0].key,
                 setup->changed_rules[0].value);
    }
    return setup->changed_rule_count != 0;
}
#elif defined(FLAW_oldest)
static int never_to_be_called(const leitai_host *host, const leitai_request *requests,
                              size_t count) {
    (void)host, (void)requests, (void)count;
    return 1;
}
#endif

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static struct {
        leitai_bot bot;
        char later_fields[256];
    } entry = {.bot = {.size = sizeof(leitai_bot),
                       .abi = LEITAI_ABI,
                       .games = LEITAI_DOUDIZHU | LEITAI_TRACTOR,
                       .many_tables = 1,
                       .decide = decide}};
    int served = host_abi == LEITAI_ABI;
#if defined(FLAW_null_entry)
    served = !served;
#elif defined(FLAW_wrong_abi)
    entry.bot.abi = 42;
#elif defined(FLAW_no_decide)
    entry.bot.decide = NULL;
#elif defined(FLAW_too_short)
    entry.bot.size = offsetof(leitai_bot, decide);
#elif defined(FLAW_oldest)
    entry.bot.size = offsetof(leitai_bot, decide_many);
    entry.bot.decide_many = never_to_be_called;
#elif defined(FLAW_newer)
    entry.bot.size = sizeof entry;
#elif defined(FLAW_tractor_only)
    entry.bot.games = LEITAI_TRACTOR;
#elif defined(FLAW_standard_only)
    entry.bot.create = refuse_changes;
#endif
    return served ? &entry.bot : NULL;
}
