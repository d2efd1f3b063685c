#include "tournament/seat/plugin/plugin.h"

#include "tournament/seat/sandbox/sandbox.h"
#include "tournament/util/json_fields.h"
#include "tournament/util/rules_json.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_pair(name_list *pairs, const char *key, char *new_value) {
    name_list_add(pairs, key);
    name_list_add(pairs, new_value ? new_value : "");
    free(new_value);
}

static char *option_text(const cJSON *option) {
    int64_t whole = 0;
    if (cJSON_IsString(option)) {
        return text_copy(option->valuestring);
    }
    return json_as_int(option, &whole) ? text_format("%" PRId64, whole)
                                       : cJSON_PrintUnformatted(option);
}

plugin_setup plugin_setup_for(const player_setup *setup) {
    plugin_setup made = {.game = setup->game,
                         .rules = *setup->rules,
                         .tables = setup->tables ? setup->tables : 1,
                         .sandboxed = setup->spec->isolation == ISOLATION_SANDBOX,
                         .path = text_copy(setup->spec->program)};
    const cJSON *option = NULL;
    cJSON_ArrayForEach(option, setup->spec->options) {
        add_pair(&made.options, option->string, option_text(option));
    }
    return made;
}

void plugin_setup_free(plugin_setup *setup) {
    free(setup->path);
    name_list_free(&setup->options);
    *setup = (plugin_setup){0};
}

/* Call it while errno is still as the plugin left it. */
static const char *advice(const plugin *loaded) {
    return loaded->setup.sandboxed && errno == EACCES ? " (" SANDBOX_ADVICE ")" : "";
}

/* The loader starts its message with a path, which a reason must not hold. */
static bool fail_loading(const plugin *loaded, const char *file, fault *why) {
    const char *message = dlerror();
    const size_t length = strlen(file);
    if (strncmp(message, file, length) == 0 && message[length] == ':') {
        return fail_fault(why, FAULT_CRASH, "it cannot be loaded as a shared library:%s",
                          message + length + 1);
    }
    return fail_fault(why, FAULT_CRASH, "a library that it needs cannot be loaded: %s%s", message,
                      loaded->setup.sandboxed ? " (" SANDBOX_ADVICE ")" : "");
}

static bool read_entry(plugin *loaded, fault *why) {
    const leitai_bot *(*entry)(uint32_t) = NULL;
    *(void **)&entry = dlsym(loaded->library, "leitai_bot_entry");
    if (!entry) {
        return fail_fault(why, FAULT_CRASH,
                          "it is not a Leitai plugin: it does not export leitai_bot_entry");
    }
    const leitai_bot *bot = entry(LEITAI_ABI);
    if (!bot) {
        return fail_fault(why, FAULT_CRASH,
                          "it does not support this Leitai's plugin ABI version %u: its "
                          "leitai_bot_entry returned NULL",
                          LEITAI_ABI);
    }
    if (bot->abi != LEITAI_ABI) {
        return fail_fault(why, FAULT_CRASH,
                          "it was built for plugin ABI version %u, but this Leitai has version %u; "
                          "build it with this leitai/bot.h",
                          bot->abi, LEITAI_ABI);
    }
    if (!LEITAI_HAS(bot, leitai_bot, decide)) {
        return fail_fault(why, FAULT_CRASH,
                          "its leitai_bot has `size` %u, too short to hold `decide`; set it to "
                          "sizeof(leitai_bot)",
                          bot->size);
    }
    const size_t whole_fields = bot->size - bot->size % sizeof(void *);
    memcpy(&loaded->bot, bot, whole_fields < sizeof *bot ? whole_fields : sizeof *bot);
    return loaded->bot.decide || fail_fault(why, FAULT_CRASH, "it has no `decide` function");
}

static leitai_option *options_of(const name_list *pairs) {
    leitai_option *options = allocate(pairs->count / 2, sizeof *options);
    for (size_t i = 0; i < pairs->count / 2; i++) {
        options[i] = (leitai_option){pairs->names[2 * i], pairs->names[2 * i + 1]};
    }
    return options;
}

static name_list changed_rules(const plugin_setup *setup) {
    name_list pairs = {0};
    for (const rule_option *option = setup->game->rules.options; option->key; option++) {
        if (option_get(option, &setup->rules) != option->standard) {
            add_pair(&pairs, option->key, rule_value_text(option, &setup->rules));
        }
    }
    return pairs;
}

static bool call_create(plugin *loaded, uint32_t table, fault *why) {
    name_list changed = changed_rules(&loaded->setup);
    leitai_option *options = options_of(&loaded->setup.options);
    leitai_option *rules = options_of(&changed);
    const leitai_setup setup = {.size = sizeof setup,
                                .game = loaded->setup.game->id,
                                .host = loaded->host,
                                .rules = &loaded->setup.rules,
                                .options = options,
                                .changed_rules = rules,
                                .option_count = (uint32_t)(loaded->setup.options.count / 2),
                                .changed_rule_count = (uint32_t)(changed.count / 2)};
    char refusal[LEITAI_TEXT_SIZE] = "";
    errno = 0;
    const int status =
        loaded->bot.create(&setup, &loaded->instance[table], refusal, sizeof refusal);
    if (status != 0) {
        refusal[sizeof refusal - 1] = 0;
        fault_set(why, FAULT_CRASH, "it refused to play: %s%s",
                  refusal[0] ? refusal : "`create` failed and gave no reason", advice(loaded));
    }
    free(options);
    free(rules);
    name_list_free(&changed);
    return status == 0;
}

static bool create_instance(plugin *loaded, uint32_t table, fault *why) {
    if (!loaded->bot.create && loaded->setup.options.count) {
        return fail_fault(why, FAULT_CRASH, "it takes no options, but was given `%s`",
                          loaded->setup.options.names[0]);
    }
    loaded->created[table] = !loaded->bot.create || call_create(loaded, table, why);
    return loaded->created[table];
}

bool plugin_load(plugin *loaded, const char *file, fault *why) {
    loaded->host = host_helpers(loaded->setup.game);
    loaded->library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!loaded->library) {
        return fail_loading(loaded, file, why);
    }
    if (!read_entry(loaded, why)) {
        return false;
    }
    return !(loaded->bot.games & loaded->setup.game->id) || create_instance(loaded, 0, why);
}

static char *copy_short(const char *text) {
    return text_format("%.*s", PLUGIN_TEXT_LIMIT, text ? text : "");
}

bot_info plugin_info(const plugin *loaded) {
    const leitai_bot *bot = &loaded->bot;
    return (bot_info){.name = copy_short(bot->name),
                      .version = copy_short(bot->version),
                      .author = copy_short(bot->author),
                      .email = copy_short(bot->email),
                      .description = copy_short(bot->description),
                      .games = bot->games,
                      .many_tables = bot->many_tables != 0};
}

/* A table's instance is made at its first game, so a short sitting pays only for those it uses. */
static bool begin_game(plugin *loaded, const decision *next, fault *why) {
    if (!loaded->created[next->table] && !create_instance(loaded, next->table, why)) {
        return false;
    }
    if (loaded->bot.new_game) {
        loaded->bot.new_game(loaded->instance[next->table], next->seed);
    }
    return true;
}

static bool fail_deciding(const plugin *loaded, int status, fault *why) {
    return fail_fault(why, FAULT_CRASH, "it reported error %d instead of a move%s", status,
                      advice(loaded));
}

static bool decide_together(plugin *loaded, decision *const *decisions, size_t count, fault *why) {
    leitai_request requests[MAX_TABLES];
    for (size_t i = 0; i < count; i++) {
        decision *next = decisions[i];
        if (next->first && !begin_game(loaded, next, why)) {
            return false;
        }
        requests[i] = (leitai_request){loaded->instance[next->table], &next->view, &next->move};
    }
    const int status = loaded->bot.decide_many(loaded->host, requests, count);
    return status == 0 || fail_deciding(loaded, status, why);
}

bool plugin_decide(plugin *loaded, decision *const *decisions, size_t count, fault *why) {
    if (count > 1 && loaded->bot.decide_many) {
        return decide_together(loaded, decisions, count, why);
    }
    for (size_t i = 0; i < count; i++) {
        decision *next = decisions[i];
        if (next->first && !begin_game(loaded, next, why)) {
            return false;
        }
        const int status = loaded->bot.decide(loaded->instance[next->table], loaded->host,
                                              &next->view, &next->move);
        if (status != 0) {
            return fail_deciding(loaded, status, why);
        }
    }
    return true;
}

void plugin_free(plugin *loaded) {
    for (size_t table = 0; table < MAX_TABLES; table++) {
        if (loaded->created[table] && loaded->bot.destroy) {
            loaded->bot.destroy(loaded->instance[table]);
        }
    }
    if (loaded->library) {
        dlclose(loaded->library);
    }
    plugin_setup_free(&loaded->setup);
}
