/* Bots that are programs. Each opens as player_open does. */
#ifndef TOURNAMENT_SEAT_PROGRAMS_H
#define TOURNAMENT_SEAT_PROGRAMS_H

#include "tournament/seat/player.h"

player *jsonl_player_open(const player_setup *setup, fault *why);
player *botzone_player_open(const player_setup *setup, fault *why);

#endif
