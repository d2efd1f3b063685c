#ifndef BOTS_BUILTIN_TRACTOR_BURY_H
#define BOTS_BUILTIN_TRACTOR_BURY_H

#include "builtin.h"

leitai_move builtin_tractor_bury(const leitai_host *host, const leitai_view *view,
                                 builtin_bury method);

#endif
