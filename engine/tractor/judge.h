/* The questions of `leitai judge`: follow, trick and throw. */
#ifndef ENGINE_TRACTOR_JUDGE_H
#define ENGINE_TRACTOR_JUDGE_H

#include "engine/game.h"

bool tractor_judge(const leitai_rules *rules, const field_reader *question, field_writer *answer,
                   char why[LEITAI_TEXT_SIZE]);

#endif
