#include "tournament/report/anchor.h"

#include "tournament/report/run_notes.h"
#include "tournament/util/json_values.h"
#include "tournament/util/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double USUAL_ELO = 1500, FARTHEST_ELO = 1e6;

/* The first run that the bot is not in, or NULL. */
static const past_run *run_without(const past_run *runs, size_t count, const char *bot) {
    for (const past_run *run = runs; run < runs + count; run++) {
        if (ranking_find(&run->table, bot) == NO_BOT) {
            return run;
        }
    }
    return NULL;
}

/* The first run in which the bot is known to differ from the run before, or NULL. */
static const past_run *run_changing(const past_run *runs, size_t count, const char *bot) {
    const char *before = NULL;
    for (const past_run *run = runs; run < runs + count; run++) {
        const char *now = run_notes_fingerprint(run->notes, bot);
        if (before && now && strcmp(before, now) != 0) {
            return run;
        }
        before = now ? now : before;
    }
    return NULL;
}

/* The last run's own anchor; else builtin; else a bot that never changed; else any. */
static int merit_of(const past_run *runs, size_t count, const ranked_bot *bot) {
    const ranking *last = &runs[count - 1].table;
    if (run_without(runs, count, bot->name)) {
        return 0;
    }
    if (last->anchor == (size_t)(bot - last->bots)) {
        return 4;
    }
    if (strcmp(bot->name, "builtin") == 0) {
        return 3;
    }
    return run_changing(runs, count, bot->name) ? 1 : 2;
}

static bool choose_default(anchor *chosen, const past_run *runs, size_t count, error *err) {
    const ranking *last = &runs[count - 1].table;
    const char *best = NULL;
    int best_merit = 0;
    for (size_t i = 0; i < last->bot_count; i++) {
        const int merit = merit_of(runs, count, last->by_name[i]);
        if (merit > best_merit) {
            best = last->by_name[i]->name;
            best_merit = merit;
        }
    }
    if (!best) {
        return fail_input(err, "no bot is in every run of %s, so their ratings cannot be compared",
                          last->game->name);
    }
    chosen->bot = text_copy(best);
    return true;
}

static bool refuse_missing(const past_run *run, const char *bot, error *err) {
    name_list known = {0};
    for (size_t i = 0; i < run->table.bot_count; i++) {
        name_list_add(&known, run->table.bots[i].name);
    }
    error_unknown(err, "anchor", bot, &known);
    name_list_free(&known);
    return fail_at(err, "%s", run->folder);
}

static bool choose_named(anchor *chosen, const past_run *runs, size_t count, const char *text,
                         error *err) {
    chosen->bot = text_copy(text);
    char *equals = strrchr(chosen->bot, '=');
    if (equals && run_without(runs, count, text)) { /* a name may hold "=" too */
        *equals = 0;
        if (!parse_real(equals + 1, -FARTHEST_ELO, FARTHEST_ELO, &chosen->elo, err)) {
            return fail_at(err, "--anchor");
        }
    }
    const past_run *lacking = run_without(runs, count, chosen->bot);
    return !lacking || refuse_missing(lacking, chosen->bot, err);
}

bool anchor_choose(anchor *chosen, const past_run *runs, size_t count, const char *text,
                   error *err) {
    *chosen = (anchor){.elo = NAN};
    if (!(text ? choose_named(chosen, runs, count, text, err)
               : choose_default(chosen, runs, count, err))) {
        return false;
    }
    const ranking *last = &runs[count - 1].table;
    if (isnan(chosen->elo) && last->anchor == ranking_find(last, chosen->bot)) {
        chosen->elo = cJSON_GetNumberValue(json_get(json_get(last->json, "anchor"), "elo"));
    }
    chosen->elo = isnan(chosen->elo) ? USUAL_ELO : chosen->elo;
    const past_run *changed = run_changing(runs, count, chosen->bot);
    if (changed) {
        print_warning("%s: the anchor, %s, has changed since the run before, which moves every "
                      "other rating",
                      changed->folder, chosen->bot);
    }
    return true;
}
