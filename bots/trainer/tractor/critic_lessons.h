/* What the Tractor critic learns from. The tricks of one game are much alike, and one look at each
 * is too few, so they are remembered and then studied in a random order. */
#ifndef BOTS_TRAINER_TRACTOR_CRITIC_LESSONS_H
#define BOTS_TRAINER_TRACTOR_CRITIC_LESSONS_H

#include "bots/search/tractor/critic.h"
#include "bots/trainer/course.h"

/* A forecast, and whether the trick after it had a move that the policy would not make. */
typedef struct trick_start {
    critic_forecast forecast;
    open_deal deal;
    bool explored;
} trick_start;

/* Remembers a game's tricks, each with a target made of the later forecasts and the final points,
 * by TD(lambda). Then teaches some recent tricks. `setting` must last for the whole course. */
void teach_critic(school *self, const round_setting *setting, const trick_start *tricks,
                  unsigned count, int points);

#endif
