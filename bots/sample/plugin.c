/* A whole plugin in one file, and a naive one: it plays a single random card whatever was led.
 * That is often illegal, on purpose. The referee then counts a fault and lets its built-in
 * algorithm finish the game. To stay legal, pick from host->moves(view), as `random` does. */
#include <leitai/bot.h>

#include <stdio.h>
#include <stdlib.h>

/* All state lives in the instance, so one process can serve many tables. */
typedef struct sample {
    uint64_t rng;
} sample;

static int create(const leitai_setup *setup, void **self, char *error, size_t error_size) {
    /* Refusing an unknown option turns a typing mistake into a message. */
    if (setup->option_count > 0) {
        snprintf(error, error_size, "unknown option \"%s\": this bot takes none",
                 setup->options[0].key);
        return 1;
    }
    *self = calloc(1, sizeof(sample));
    return *self == NULL;
}

/* Drawing only from this seed makes every game repeatable. */
static void new_game(void *self, uint64_t seed) {
    ((sample *)self)->rng = seed;
}

static leitai_cards any_doudizhu_card(sample *bot, const leitai_host *host, leitai_cards hand) {
    unsigned index = host->random_below(&bot->rng, leitai_ddz_size(hand));
    unsigned rank = 0;
    while (index >= leitai_ddz_count(hand, rank)) {
        index -= leitai_ddz_count(hand, rank++);
    }
    const leitai_cards none = {0, 0};
    return leitai_ddz_add(none, rank, 1);
}

static leitai_cards any_tractor_card(sample *bot, const leitai_host *host, leitai_cards cards) {
    unsigned index = host->random_below(&bot->rng, leitai_tractor_size(cards));
    unsigned face = 0;
    while (index >= leitai_tractor_count(cards, face)) {
        index -= leitai_tractor_count(cards, face++);
    }
    return leitai_tractor_card(face);
}

/* The cards of the led suit, if there are any; else the whole hand. */
static leitai_cards tractor_choices(const leitai_view *view) {
    if (view->leader == view->seat) {
        return view->hand;
    }
    const leitai_cards lead = view->history[view->trick_start].cards;
    const unsigned face = (unsigned)__builtin_ctzll(lead.a);
    const unsigned group = leitai_tractor_group(face, view->trump, view->level);
    const leitai_cards suit = leitai_tractor_only(
        view->hand, leitai_tractor_group_faces(group, view->trump, view->level));
    return suit.a ? suit : view->hand;
}

static int decide(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    if (view->phase != LEITAI_PLAY) {
        /* Bidding, declaring and burying can be left to the built-in algorithm. */
        *out = host->builtin(view);
    } else if (view->game == LEITAI_DOUDIZHU) {
        out->cards = any_doudizhu_card(self, host, view->hand);
    } else {
        out->cards = any_tractor_card(self, host, tractor_choices(view));
    }
    return 0;
}

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static const leitai_bot bot = {
        .size = sizeof(leitai_bot),
        .abi = LEITAI_ABI,
        .games = LEITAI_DOUDIZHU | LEITAI_TRACTOR,
        .many_tables = 1,
        .name = "sample",
        .version = "1.0",
        .author = "The Leitai authors",
        .email = "leitai@example.org",
        .description = "One random card whatever was led; often illegal, to show the fallback",
        .create = create,
        .destroy = free,
        .new_game = new_game,
        .decide = decide,
    };
    return host_abi == LEITAI_ABI ? &bot : NULL;
}
