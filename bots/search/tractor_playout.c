#include "tractor_playout.h"

#include "tractor_ending.h"
#include "tractor_policy.h"
#include "tractor_value.h"

enum { SOLVE_FROM = 3, NODES_PER_STEP = 8 };
_Static_assert((int)SOLVE_FROM <= (int)ENDING_MAX_CARDS, "the solver takes no more");

static const float PER_POINT = 0.3f;

/* Mostly the chance of reaching 80, given how far off the forecast may be; then the margin. */
static float worth(float points, float doubt) {
    const float lead = points - 77.5f;
    const float distance = lead < 0 ? -lead : lead;
    const float margin = points > 180 ? 180 : points;
    return PER_POINT * margin + 30 * lead / (distance + doubt);
}

static void play_by_policy(const leitai_host *host, leitai_sim *world, const leitai_view *view) {
    tractor_table table;
    policy_ranking ranking;
    table_read(&table, host, view);
    policy_rank(tractor_policy_weights, &table, &ranking);
    host->sim_play(world, &ranking.choices.move[ranking.best]);
}

float playout_worth(const leitai_host *host, leitai_sim *world, unsigned cards, uint64_t *steps) {
    if (cards <= SOLVE_FROM) {
        uint64_t nodes = 0;
        const int points = ending_solve(host, world, &nodes);
        *steps += 1 + nodes / NODES_PER_STEP;
        return worth((float)points, 0);
    }
    leitai_view view = {.size = sizeof view};
    while (host->sim_view(world, &view)) {
        ++*steps;
        if (cards > PLAY_OUT_FROM && view.leader == view.seat) {
            value_position position;
            value_describe(host, world, &view, &position);
            return worth(value_forecast(tractor_value_weights, &position),
                         8 + position.points_left / 6);
        }
        play_by_policy(host, world, &view);
    }
    return worth((float)host->sim_points(world), 0);
}
