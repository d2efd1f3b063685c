/* Trains the Tractor networks of `search` from nothing, by deals of the policy against itself. At
 * some decisions other choices are tried too, with the real hands, and the critic compares them. */
#include "bots/search/chance.h"
#include "bots/search/tractor/playout.h"
#include "bots/search/tractor/shapes.h"
#include "bots/trainer/tractor/critic_lessons.h"
#include "bots/trainer/tractor/lessons.h"
#include "engine/random.h"
#include "engine/tractor/state.h"
#include "engine/tractor/tractor.h"

#include <string.h>

static const leitai_host *const host = &tractor_game.helpers;

/* How keenly rivals are tried at each kind of decision. */
static const float declare_keenness = 0.15f, bury_keenness = 0.1f, play_keenness = 0.3f;
static const float exploration = 0.006f; /* how often a play is made at random */
/* The shares of turns that teach the belief, and that have the wider choice of plays. */
static const float belief_share = 0.05f, wide_share = 0.15f;

static bool happens(school *self, float chance) {
    return random_share(host, &self->rng) < chance;
}

/* Mostly the best, and less often the further a choice is behind it. */
static unsigned draw_choice(school *self, const float *worth, unsigned count, unsigned best) {
    const float temperature = 0.008f + 0.035f * self->to_go;
    float chance[MAX_CHOICES];
    float total = 0;
    for (unsigned i = 0; i < count; i++) {
        chance[i] = net_exp((worth[i] - worth[best]) / temperature);
        total += chance[i];
    }
    float point = total * random_share(host, &self->rng);
    for (unsigned i = 0; i < count; i++) {
        point -= chance[i];
        if (point < 0) {
            return i;
        }
    }
    return best;
}

/* Before the first lead, a choice at random spoils no forecast, and shows the critic odd deals. */
static unsigned draw_boldly(school *self, const float *worth, unsigned count, unsigned best) {
    return happens(self, 0.02f) ? random_below(&self->rng, count)
                                : draw_choice(self, worth, count, best);
}

static leitai_view view_of(const tractor_state *deal) {
    leitai_view view;
    tractor_game.view(deal, &view);
    return view;
}

static float for_seat(const leitai_view *view, unsigned seat, float for_attackers) {
    return seat_defends(view, seat) ? -for_attackers : for_attackers;
}

static float try_move(const round_setting *setting, const tractor_state *deal, round_tells tells,
                      leitai_move move) {
    playout trial = {.setting = setting, .stakes = &policy_stakes, .tricks = 1};
    return playout_worth(&trial, (const leitai_sim *)deal, tells, &move);
}

/* ---- Declaring ---- */

static bool is_declaring(tractor_state *deal) {
    tractor_game.skip_forced(deal, 0);
    return deal->table.phase == LEITAI_DECLARE;
}

static float try_declaration(school *self, tractor_state deal, leitai_move move) {
    /* The worth at which a team would as soon attack as defend, for when declaring picks the
     * dealer. It is high, as in a match only defenders gain a level by a narrow win. */
    const float par = 6;
    const unsigned seat = deal.table.seat;
    for (tractor_game.play(&deal, &move); is_declaring(&deal); tractor_game.play(&deal, &move)) {
        const leitai_view view = view_of(&deal);
        declare_ranking ranking;
        declare_rank(host, &self->nets, &view, &ranking);
        move = ranking.move[ranking.best];
    }
    const leitai_view view = view_of(&deal);
    const round_setting setting = setting_of(host, &self->nets, &view);
    const float worth =
        try_move(&setting, &deal, (round_tells){.read = 0}, policy_bury(&setting, &view));
    return for_seat(&view, seat, worth - par);
}

static void declare(school *self, tractor_state *deal) {
    while (is_declaring(deal)) {
        const leitai_view view = view_of(deal);
        declare_ranking ranking;
        declare_rank(host, &self->nets, &view, &ranking);
        const unsigned made = draw_boldly(self, ranking.worth, ranking.count, ranking.best);
        trials tried =
            choose_trials(self, ranking.worth, ranking.count, ranking.best, declare_keenness);
        if (tried.count > 1) {
            for (unsigned i = 0; i < tried.count; i++) {
                tried.worth[i] = try_declaration(self, *deal, ranking.move[tried.choice[i]]);
            }
            teach_declaring(self, &ranking, &tried);
        }
        tractor_game.play(deal, &ranking.move[made]);
    }
}

/* ---- Burying ---- */

typedef struct burial {
    school *school;
    const tractor_state *deal;
    const leitai_view *view;
    seat_sight sight;
    leitai_move card[TRACTOR_KITTY];
    unsigned settled; /* of those cards */
} burial;

/* The settled cards, and then the policy's. */
static leitai_move pick_to_finish(const tractor_table *table, void *context) {
    burial *trial = context;
    const unsigned step = leitai_tractor_size(table->view->kitty);
    if (step < trial->settled) {
        return trial->card[step];
    }
    policy_ranking ranking;
    trial->sight.table = *table;
    policy_rank(&trial->sight, &ranking);
    return ranking.choices.move[ranking.best];
}

static leitai_move pick_and_learn(const tractor_table *table, void *context) {
    burial *self = context;
    policy_ranking ranking;
    self->sight.table = *table;
    policy_rank(&self->sight, &ranking);
    const unsigned count = ranking.choices.count;
    trials tried = choose_trials(self->school, ranking.worth, count, ranking.best, 1);
    if (tried.count > 1 && happens(self->school, bury_keenness)) {
        for (unsigned i = 0; i < tried.count; i++) {
            burial trial = *self;
            trial.card[trial.settled++] = ranking.choices.move[tried.choice[i]];
            tried.worth[i] = -try_move(self->sight.setting, self->deal, (round_tells){.read = 0},
                                       choices_bury(host, self->view, pick_to_finish, &trial));
        }
        teach_policy(self->school, &ranking, &tried);
    }
    const unsigned made = draw_boldly(self->school, ranking.worth, count, ranking.best);
    return self->card[self->settled++] = ranking.choices.move[made];
}

static void bury(school *self, const round_setting *setting, tractor_state *deal) {
    const leitai_view view = view_of(deal);
    burial cards = {.school = self,
                    .deal = deal,
                    .view = &view,
                    .sight = {.setting = setting, .tells = &(round_tells){.read = 0}}};
    if (happens(self, 0.1f)) {
        table_read(&cards.sight.table, host, &view);
        teach_belief(self, &cards.sight, (const leitai_sim *)deal);
    }
    const leitai_move move = choices_bury(host, &view, pick_and_learn, &cards);
    tractor_game.play(deal, &move);
}

/* ---- Playing ---- */

typedef struct turn {
    policy_ranking ranking;
    tractor_state before;
    unsigned made;
    bool strayed; /* from what a play-out would have done */
} turn;

/* True if the play was made at random. */
static bool take_turn(school *self, seat_sight *sight, tractor_state *deal, turn *at) {
    const leitai_view view = view_of(deal);
    policy_ranking *ranking = &at->ranking;
    at->before = *deal;
    table_read(&sight->table, host, &view);
    if (happens(self, belief_share)) {
        teach_belief(self, sight, (const leitai_sim *)deal);
    }
    policy_rank(sight, ranking);
    const unsigned usual = ranking->best;
    if (happens(self, wide_share)) {
        policy_widen(sight, ranking);
    }
    const unsigned count = ranking->choices.count;
    const bool explores = count > 1 && happens(self, exploration);
    at->made = explores ? random_below(&self->rng, count)
                        : draw_choice(self, ranking->worth, count, ranking->best);
    at->strayed = at->made != usual;
    tractor_game.play(deal, &ranking->choices.move[at->made]);
    return explores;
}

/* `found` is what the trick as it was played left the attackers, or NULL if the critic was not
 * asked. That spares a trial of each play after which nobody strayed. */
static void review_trick(school *self, const seat_sight *sight, const turn turns[4],
                         const float *found) {
    for (unsigned place = 4; place-- > 0;) {
        const turn *at = &turns[place];
        const leitai_view *table = &at->before.table;
        const tractor_choices *choices = &at->ranking.choices;
        trials tried =
            choose_trials(self, at->ranking.worth, choices->count, at->made, play_keenness);
        if (tried.count > 1) {
            for (unsigned i = 0; i < tried.count; i++) {
                const float worth = i == 0 && found
                                        ? *found
                                        : try_move(sight->setting, &at->before, *sight->tells,
                                                   choices->move[tried.choice[i]]);
                tried.worth[i] = for_seat(table, table->seat, worth);
            }
            teach_policy(self, &at->ranking, &tried);
        }
        found = at->strayed ? NULL : found;
    }
}

static void play(school *self, const round_setting *setting, tractor_state *deal) {
    static trick_start tricks[HAND_SIZE + 1];
    static turn turns[4];
    round_tells tells = {.read = 0};
    seat_sight sight = {.setting = setting, .tells = &tells};
    unsigned count = 0;
    while (!deal->round_score) {
        const leitai_view view = view_of(deal);
        trick_start *trick = &tricks[count];
        open_deal_read(host, (const leitai_sim *)deal, &view, &trick->deal);
        critic_read(setting, &trick->deal, &trick->forecast);
        if (count++ > 0) {
            const float found = worth_of_forecast(&policy_stakes, setting, &trick->forecast);
            review_trick(self, &sight, turns, view.cards_left[0] > 1 ? &found : NULL);
        }
        tells_update(&tells, setting, &view);
        trick->explored = false;
        for (unsigned place = 0; place < 4; place++) {
            trick->explored |= take_turn(self, &sight, deal, &turns[place]);
        }
    }
    review_trick(self, &sight, turns, NULL);
    teach_critic(self, setting, tricks, count, attackers_points(deal));
    self->lone_wins += deal->round_score > 0;
}

/* ---- A deal ---- */

static void shuffle(const shuffler *self, uint64_t deal, uint32_t round, uint32_t attempt,
                    uint8_t *pack, uint32_t count) {
    (void)self;
    uint64_t rng = deal << 20 | round << 8 | attempt;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = random_below(&rng, i + 1);
        pack[i] = pack[place];
        pack[place] = (uint8_t)i;
    }
}

/* Mostly the standard rules, with enough of the others to play them sensibly too. */
static leitai_rules draw_rules(school *self) {
    const char *name = happens(self, 0.15f)  ? "botzone"
                       : happens(self, 0.2f) ? "classic"
                                             : "standard";
    const rule_preset *preset = tractor_game.rules.presets;
    while (strcmp(preset->name, name) != 0) {
        preset++;
    }
    leitai_rules rules = rule_book_start(&tractor_game.rules, LEITAI_TRACTOR, preset);
    rules.match = happens(self, 0.04f);
    rules.level = !rules.match && happens(self, 0.04f) ? LEITAI_JOKER_LEVEL : rules.level;
    return rules;
}

static void play_and_learn(school *self) {
    static const shuffler cards = {.shuffle = shuffle};
    static round_setting settings[LEITAI_NO_TRUMP + 1][LEITAI_JOKER_LEVEL + 1];
    const leitai_rules rules = draw_rules(self);
    tractor_state deal;
    tractor_game.start(&deal, &rules, &cards, random_next(&self->rng) >> 20);
    declare(self, &deal);
    round_setting *setting = &settings[deal.table.trump][deal.table.level];
    *setting = setting_of(host, &self->nets, &deal.table);
    bury(self, setting, &deal);
    play(self, setting, &deal);
}

int main(int argc, char **argv) {
    static const course plan = {.program = "train_tractor",
                                .lone_side = "dealer",
                                .shapes = tractor_shapes,
                                .batch = {32, 12, 128},
                                .rate = {0.0014f, 0.002f, 0.002f},
                                .play_and_learn = play_and_learn};
    return course_run(&plan, argc, argv);
}
