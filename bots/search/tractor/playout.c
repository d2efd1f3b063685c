#include "playout.h"

#include "policy.h"

#include <string.h>

enum { TURN_EFFORT = 4, CRITIC_EFFORT = 6 };

static leitai_move policy_play(playout *self, round_tells *tells, const leitai_view *view) {
    const unsigned size = leitai_tractor_size(view->hand);
    const bool leads = view->leader == view->seat;
    if (size == (leads ? 1 : leitai_tractor_size(view->history[view->trick_start].cards))) {
        return (leitai_move){.cards = view->hand};
    }
    seat_sight sight;
    policy_ranking ranking;
    sight.setting = self->setting;
    sight.tells = tells;
    tells_update(tells, self->setting, view);
    table_read(&sight.table, self->setting->host, view);
    policy_rank(&sight, &ranking);
    self->effort += TURN_EFFORT + ranking.scored;
    return ranking.choices.move[ranking.best];
}

float playout_worth(playout *self, const leitai_sim *sim, round_tells tells,
                    const leitai_move *move) {
    const leitai_host *host = self->setting->host;
    SIM_SPACE(world, host);
    memcpy(world, sim, host->sim_size);
    host->sim_play(world, move);
    self->effort++;
    leitai_view view = {.size = sizeof view};
    float total = 0;
    unsigned asked = 0;
    while (host->sim_view(world, &view)) {
        if (self->tricks > 0 && view.leader == view.seat && view.cards_left[view.seat] > 1) {
            open_deal deal;
            critic_forecast forecast;
            open_deal_read(host, world, &view, &deal);
            critic_read(self->setting, &deal, &forecast);
            total += worth_of_forecast(self->stakes, self->setting, &forecast);
            self->effort += CRITIC_EFFORT;
            if (++asked == self->tricks) {
                return total / (float)asked;
            }
        }
        const leitai_move next = policy_play(self, &tells, &view);
        host->sim_play(world, &next);
    }
    return worth_of_points(self->stakes, host->sim_points(world));
}
