#ifndef ENGINE_DOUDIZHU_DOUDIZHU_H
#define ENGINE_DOUDIZHU_DOUDIZHU_H

#include "engine/game.h"

extern const game_ops doudizhu_game;

#endif
