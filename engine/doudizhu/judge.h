/* The Dou Dizhu questions of `leitai judge`. */
#ifndef ENGINE_DOUDIZHU_JUDGE_H
#define ENGINE_DOUDIZHU_JUDGE_H

#include "engine/game.h"

bool ddz_judge(const leitai_rules *rules, const field_reader *question, field_writer *answer,
               char why[LEITAI_TEXT_SIZE]);

#endif
