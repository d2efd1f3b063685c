/* The Tractor planner: counts cards and weighs each play, without sampling hidden cards. */
#ifndef BOTS_PLANNER_TRACTOR_H
#define BOTS_PLANNER_TRACTOR_H

#include <leitai/bot.h>

leitai_move planner_tractor(const leitai_host *host, const leitai_view *view);

/* The declaring phase alone. */
leitai_move planner_tractor_declare(const leitai_host *host, const leitai_view *view);

#endif
