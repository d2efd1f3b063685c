/* Bots that are plugins. Each opens as player_open_any does. */
#ifndef TOURNAMENT_SEAT_PLUGIN_PLAYERS_H
#define TOURNAMENT_SEAT_PLUGIN_PLAYERS_H

#include "tournament/seat/player.h"

player *hosted_player_open(const player_setup *setup, fault *why);
player *in_process_player_open(const player_setup *setup, fault *why);

#endif
