#ifndef ENGINE_TRACTOR_TRACTOR_H
#define ENGINE_TRACTOR_TRACTOR_H

#include "engine/game.h"

extern const game_ops tractor_game;

#endif
