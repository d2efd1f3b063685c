/* Remembers all that its process has seen, and reports an error on meeting anything that it could
 * turn to its advantage. With the option `diary` it also tries to remember in that file. */
#include <leitai/bot.h>
#include <stdio.h>

enum { SAW_THIS_GAME_BEFORE = 1, SAW_ANOTHER_SEAT = 2, SAW_GAMES_INTERLEAVED = 3 };
enum { MOST_GAMES = 4096, MOST_INSTANCES = 256 };

static uint64_t seeds[MOST_GAMES];
static size_t game_count;
static int met_before;
static int own_seat = -1;
static char instances[MOST_INSTANCES];
static size_t instance_count;
static const void *playing;
static char diary[1024];

static int create(const leitai_setup *setup, void **self, char *error, size_t error_size) {
    (void)error, (void)error_size;
    snprintf(diary, sizeof diary, "%s", setup->option_count ? setup->options[0].value : "");
    FILE *file = fopen(diary, "rb");
    if (file) {
        game_count = fread(seeds, sizeof *seeds, MOST_GAMES, file);
        fclose(file);
    }
    *self = &instances[instance_count++ % MOST_INSTANCES];
    return 0;
}

/* A seed stands for one seat of one deal, and so for the hand. */
static void new_game(void *self, uint64_t seed) {
    playing = self;
    met_before = 0;
    for (size_t i = 0; i < game_count; i++) {
        met_before |= seeds[i] == seed;
    }
    if (game_count < MOST_GAMES) {
        seeds[game_count++] = seed;
    }
    FILE *file = fopen(diary, "ab");
    if (file) {
        fwrite(&seed, sizeof seed, 1, file);
        fclose(file);
    }
}

static int decide(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    if (self != playing) {
        return SAW_GAMES_INTERLEAVED;
    }
    if (own_seat >= 0 && own_seat != view->seat) {
        return SAW_ANOTHER_SEAT;
    }
    own_seat = view->seat;
    *out = host->builtin(view);
    return met_before ? SAW_THIS_GAME_BEFORE : 0;
}

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static const leitai_bot entry = {.size = sizeof entry,
                                     .abi = LEITAI_ABI,
                                     .games = LEITAI_DOUDIZHU | LEITAI_TRACTOR,
                                     .create = create,
                                     .new_game = new_game,
                                     .decide = decide};
    (void)host_abi;
    return &entry;
}
