/* The built-in algorithm: a bundled bot, and the referee's fallback. Each move is a function of the
 * view alone, so it can take over a seat at any point. */
#ifndef BOTS_BUILTIN_BUILTIN_H
#define BOTS_BUILTIN_BUILTIN_H

#include <leitai/bot.h>

/* Part of a run's conditions: raise it whenever a default move changes. */
enum { BUILTIN_VERSION = 1 };

typedef enum builtin_kicker { KICKER_SINGLE, KICKER_PAIR } builtin_kicker;
typedef enum builtin_bury { BURY_AGGRESSIVE, BURY_MODERATE, BURY_CONSERVATIVE } builtin_bury;

/* All zero is the default, which the fallback uses. */
typedef struct builtin_style {
    builtin_kicker kicker;
    builtin_bury bury;
} builtin_style;

leitai_move builtin_doudizhu(const leitai_host *host, const leitai_view *view, builtin_style style);
leitai_move builtin_tractor(const leitai_host *host, const leitai_view *view, builtin_style style);

/* For the view's game. */
leitai_move builtin_move(const leitai_host *host, const leitai_view *view, builtin_style style);

#endif
