#include "critic.h"

#include "shapes.h"

#include <limits.h>

void critic_read(const round_setting *setting, const open_deal *deal, critic_forecast *forecast) {
    const network *net = &setting->nets->net[CRITIC];
    const critic_inputs *inputs = &forecast->inputs;
    forecast->points = deal->points;
    forecast->most = deal->buried ? INT_MAX : deal->points + deal->held;
    describe_deal(setting, deal, &forecast->inputs);
    net_layer table;
    net_add_rows(net, &inputs->table, NULL, &table);
    forecast->run.wide = (net_layer){{0}};
    for (unsigned i = 0; i < inputs->groups; i++) {
        net_add_rows(net, &inputs->group[i], &table, &forecast->group_sum[i]);
        net_pool(&forecast->group_sum[i], &forecast->run.wide);
    }
    forecast->run.head = leader_defends(deal);
    net_run_head(net, &forecast->run);
}

int critic_output(const critic_forecast *forecast, int goal) {
    if (goal <= forecast->points || goal > forecast->most) {
        return -1;
    }
    const int output = (goal - forecast->points - 1) / 5;
    return output < POINT_STEPS ? output : POINT_STEPS - 1;
}

float critic_chance(const round_setting *setting, const critic_forecast *forecast, int goal) {
    const int output = critic_output(forecast, goal);
    if (output < 0) {
        return goal <= forecast->points ? 1 : 0;
    }
    float log_odds;
    net_outputs(&setting->nets->net[CRITIC], &forecast->run, (unsigned)output, 1, &log_odds);
    return net_chance(log_odds);
}
