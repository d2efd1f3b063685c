#include "tests/fuzz/support/scripted_bot.h"

#include "tournament/seat/child.h"

struct child {
    char *next, *end;
    void *taken; /* a copy of just the last result, so that reading past it is caught */
    bool exited;
};

static child script;

child *child_start(const player_setup *setup, fault *why) {
    (void)setup, (void)why;
    return &script;
}

void child_end(child *bot) {
    (void)bot;
}

bool child_restart(child *bot, fault *why) {
    (void)why;
    bot->exited = false;
    return true;
}

void child_begin_move(child *bot, decision *const *decisions, size_t count) {
    (void)bot, (void)decisions, (void)count;
}

bool child_end_move(child *bot, fault *why) {
    (void)bot, (void)why;
    return true;
}

size_t child_batch_size(const child *bot) {
    (void)bot;
    return MAX_TABLES;
}

bool child_send(child *bot, const void *bytes, size_t size, fault *why) {
    (void)bot, (void)bytes, (void)size, (void)why;
    return true;
}

static void *take(child *bot, size_t size, size_t spare, fault *why) {
    if (bot->exited || bot->next >= bot->end || size > (size_t)(bot->end - bot->next)) {
        bot->exited = true;
        fault_set(why, FAULT_CRASH, "it ended");
        return NULL;
    }
    free(bot->taken);
    bot->taken = memcpy(allocate(size + spare, 1), bot->next, size);
    bot->next += size + spare;
    return bot->taken;
}

const void *child_read(child *bot, size_t size, fault *why) {
    return take(bot, size, 0, why);
}

char *child_read_line(child *bot, fault *why) {
    const size_t length = bot->next < bot->end ? strcspn(bot->next, "\n") : 0;
    char *line = take(bot, length, 1, why);
    if (line && strcmp(line, SCRIPTED_EXIT) == 0) {
        bot->exited = true;
        return take(bot, 0, 0, why);
    }
    return line;
}

void child_close_input(child *bot) {
    (void)bot;
}

void child_close_input_when_idle(child *bot) {
    (void)bot;
}

bool child_input_closed(const child *bot) {
    return bot->exited;
}

bool child_await_reader(child *bot, fault *why) {
    (void)bot, (void)why;
    return true;
}

bool child_exited_cleanly(const child *bot) {
    return bot->exited;
}

void child_log(child *bot, const char *text) {
    (void)bot, (void)text;
}

typedef struct seated {
    player *bot;
    bool started;
} seated;

static bool ask_bot(void *context, const leitai_view *view, leitai_move *move) {
    seated *seat = context;
    decision one = {.first = !seat->started, .view = *view}, two = one;
    two.table = 1;
    seat->started = true;
    fault why;
    const bool ok = seat->bot->decide(seat->bot, (decision *[]){&one, &two},
                                      seat->bot->info.many_tables ? 2 : 1, &why);
    expect(ok || (why.kind < FAULT_KINDS && strlen(why.reason) < sizeof why.reason));
    *move = one.move;
    return ok;
}

void scripted_bot_play(const fuzz_table *table, buffer *output,
                       player *(*open)(const player_setup *setup, fault *why)) {
    script = (child){.next = buffer_text(output), .end = buffer_text(output) + output->size};
    const bot_spec spec = {
        .name = "fuzz", .program = "fuzz", .options = &(cJSON){.type = cJSON_Object}};
    const player_setup setup = {
        .spec = &spec, .game = table->game, .rules = &table->rules, .tables = 2};
    fault why;
    seated seat = {.bot = open(&setup, &why)};
    if (seat.bot) {
        game_log log = fuzz_play(table, ask_bot, &seat);
        game_log_free(&log);
        seat.bot->close(seat.bot);
    }
    free(script.taken);
}

typedef struct transcript {
    const game_ops *game;
    size_t table_count;
    reply_writer *write;
    buffer replies;
} transcript;

static bool write_reply(void *context, const leitai_view *view, leitai_move *move) {
    enum { LONG_ENOUGH = 3000 };
    transcript *so_far = context;
    decision made = {.view = *view, .move = fuzz_listed_move(so_far->game, view)};
    so_far->write(so_far->game, (decision *[]){&made, &made}, so_far->table_count,
                  &so_far->replies);
    *move = made.move;
    return so_far->replies.size < LONG_ENOUGH;
}

void scripted_bot_add_seed(const fuzz_table *table, const buffer *hello, size_t table_count,
                           reply_writer *write) {
    transcript whole = {.game = table->game, .table_count = table_count, .write = write};
    buffer_add(&whole.replies, hello->data, hello->size);
    game_log log = fuzz_play(table, write_reply, &whole);
    fuzz_add_seed(table, whole.replies.data, whole.replies.size);
    game_log_free(&log);
    buffer_free(&whole.replies);
}
