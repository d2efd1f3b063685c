/* Imagined games, built from one seat's view. These are helpers of leitai_host. */
#ifndef ENGINE_DOUDIZHU_SIM_H
#define ENGINE_DOUDIZHU_SIM_H

#include <leitai/bot.h>

void ddz_sim_deal(leitai_sim *sim, const leitai_view *view, uint64_t *rng);
int ddz_sim_set(leitai_sim *sim, const leitai_view *view, const leitai_cards *hands);
leitai_cards ddz_sim_hand(const leitai_sim *sim, uint32_t seat);
int ddz_sim_view(const leitai_sim *sim, leitai_view *out);
int ddz_sim_play(leitai_sim *sim, const leitai_move *move);
int32_t ddz_sim_score(const leitai_sim *sim, uint32_t seat);
int32_t ddz_sim_points(const leitai_sim *sim);

#endif
