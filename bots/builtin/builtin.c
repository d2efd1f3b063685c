#include "builtin.h"

leitai_move builtin_move(const leitai_host *host, const leitai_view *view, builtin_style style) {
    return view->game == LEITAI_DOUDIZHU ? builtin_doudizhu(host, view, style)
                                         : builtin_tractor(host, view, style);
}
