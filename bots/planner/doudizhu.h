/* `planner` for Dou Dizhu: it plays the move that leaves the best hand, and samples no cards. */
#ifndef BOTS_PLANNER_DOUDIZHU_H
#define BOTS_PLANNER_DOUDIZHU_H

#include <leitai/bot.h>

leitai_move planner_doudizhu(const leitai_host *host, const leitai_view *view);

#endif
