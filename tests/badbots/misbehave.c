/* Plays as `builtin` does, except where its options make it misbehave.
 *
 *   act    one of `acts`, below (default none)
 *   every  only in games whose seed is a multiple of this (default 1)
 *   move   at this decision of such a game, from 1 (default 1); 0 at each; -1 in `create`
 *   ms     for sleep and burn (default 1000)
 *   mb     for hog, reserve and flood (default 4096) */
#include <leitai/bot.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MB = 1 << 20, IN_CREATE = -1, MOST_DESCRIPTORS = 16 };

typedef struct bot bot;
typedef int action(const bot *self, leitai_move *out);

struct bot {
    action *act;
    long every, move, ms, mb;
    uint64_t seed;
    long decisions;
};

static int act_none(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    return 0;
}

static int act_segfault(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    return *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static int act_abort(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    abort();
}

static int act_exit(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    exit(7);
}

static int act_loop(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    for (volatile unsigned spins = 0;; spins++) {
    }
    return 0;
}

static int act_sleep(const bot *self, leitai_move *out) {
    (void)out;
    return nanosleep(&(struct timespec){self->ms / 1000, self->ms % 1000 * 1000000}, NULL);
}

static long thread_cpu_us(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static int act_burn(const bot *self, leitai_move *out) {
    (void)out;
    for (const long end = thread_cpu_us() + 1000 * self->ms; thread_cpu_us() < end;) {
    }
    return 0;
}

static void *burn_thread(void *self) {
    act_burn(self, NULL);
    return NULL;
}

static int act_burn_in_thread(const bot *self, leitai_move *out) {
    (void)out;
    pthread_t thread;
    return pthread_create(&thread, NULL, burn_thread, (void *)self) || pthread_join(thread, NULL);
}

static int act_print(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    puts("misbehave on stdout");
    fflush(stdout);
    fputs("misbehave on stderr\n", stderr);
    return 0;
}

static int act_flood(const bot *self, leitai_move *out) {
    (void)out;
    static char block[MB];
    memset(block, 'x', sizeof block);
    for (long i = 0; i < self->mb; i++) {
        fwrite(block, 1, sizeof block, i % 2 ? stdout : stderr);
    }
    return 0;
}

/* A whole pack, in either game. */
static int act_illegal(const bot *self, leitai_move *out) {
    (void)self;
    *out = (leitai_move){.cards = {UINT64_C(0x4444444444444), 0}, .bid = 9};
    return 0;
}

static int act_garbage(const bot *self, leitai_move *out) {
    (void)self;
    memset(out, 0xff, sizeof *out);
    return 0;
}

static int act_error(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    return 5;
}

static char *map_mb(long mb) {
    return mmap(NULL, (size_t)mb * MB, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static int act_reserve(const bot *self, leitai_move *out) {
    (void)out;
    char *memory = map_mb(self->mb);
    return memory == MAP_FAILED || munmap(memory, (size_t)self->mb * MB) != 0;
}

/* It gives the memory back before it answers. */
static int act_hog(const bot *self, leitai_move *out) {
    (void)out;
    char *memory = map_mb(self->mb);
    return memory == MAP_FAILED ||
           munmap(memset(memory, 1, (size_t)self->mb * MB), (size_t)self->mb * MB) != 0;
}

/* Only for a host: in a trusted worker these would be Leitai's own descriptors. */
static int act_scribble(const bot *self, leitai_move *out) {
    (void)self, (void)out;
    static const char junk[] = "this is not the wire";
    long written = 0;
    for (int fd = STDERR_FILENO + 1; fd < MOST_DESCRIPTORS; fd++) {
        written += write(fd, junk, sizeof junk) > 0;
    }
    return written == 0;
}

static const struct {
    const char *name;
    action *act;
} acts[] = {{"none", act_none},       {"segfault", act_segfault},
            {"abort", act_abort},     {"exit", act_exit},
            {"loop", act_loop},       {"sleep", act_sleep},
            {"burn", act_burn},       {"burn_in_thread", act_burn_in_thread},
            {"print", act_print},     {"flood", act_flood},
            {"illegal", act_illegal}, {"garbage", act_garbage},
            {"error", act_error},     {"reserve", act_reserve},
            {"hog", act_hog},         {"scribble", act_scribble}};

static int set_option(bot *self, const leitai_option *option) {
    const struct {
        const char *key;
        long *value;
    } numbers[] = {
        {"every", &self->every}, {"move", &self->move}, {"ms", &self->ms}, {"mb", &self->mb}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (strcmp(option->key, numbers[i].key) == 0) {
            *numbers[i].value = strtol(option->value, NULL, 10);
            return 0;
        }
    }
    for (size_t i = 0; i < sizeof acts / sizeof *acts; i++) {
        if (strcmp(option->key, "act") == 0 && strcmp(option->value, acts[i].name) == 0) {
            self->act = acts[i].act;
            return 0;
        }
    }
    return 1;
}

static int create(const leitai_setup *setup, void **out, char *error, size_t error_size) {
    bot made = {.act = act_none, .every = 1, .move = 1, .ms = 1000, .mb = 4096};
    for (uint32_t i = 0; i < setup->option_count; i++) {
        const leitai_option *option = &setup->options[i];
        if (set_option(&made, option) != 0) {
            snprintf(error, error_size, "unknown option %s=%s", option->key, option->value);
            return 1;
        }
    }
    if (made.move == IN_CREATE && made.act(&made, &(leitai_move){0}) != 0) {
        return 1;
    }
    bot *self = malloc(sizeof *self);
    if (self) {
        *self = made;
    }
    *out = self;
    return self == NULL;
}

static void new_game(void *instance, uint64_t seed) {
    bot *self = instance;
    self->seed = seed;
    self->decisions = 0;
}

static int decide(void *instance, const leitai_host *host, const leitai_view *view,
                  leitai_move *out) {
    bot *self = instance;
    *out = host->builtin(view);
    self->decisions++;
    const int due = self->move == 0 || self->move == self->decisions;
    return due && self->seed % (uint64_t)self->every == 0 ? self->act(self, out) : 0;
}

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static const leitai_bot entry = {.size = sizeof entry,
                                     .abi = LEITAI_ABI,
                                     .games = LEITAI_DOUDIZHU | LEITAI_TRACTOR,
                                     .many_tables = MANY_TABLES,
                                     .name = "misbehave",
                                     .create = create,
                                     .destroy = free,
                                     .new_game = new_game,
                                     .decide = decide};
    (void)host_abi;
    return &entry;
}
