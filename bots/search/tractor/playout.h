/* Judges an imagined deal: the policy plays on a little, and then the critic is asked. */
#ifndef BOTS_SEARCH_TRACTOR_PLAYOUT_H
#define BOTS_SEARCH_TRACTOR_PLAYOUT_H

#include "stakes.h"

typedef struct playout {
    const round_setting *setting;
    const round_stakes *stakes;
    /* Ends of tricks at which the critic is asked; its answers are averaged. 0 plays to the end. */
    unsigned tricks;
    uint64_t effort; /* so far; roughly, runs of a network */
} playout;

/* What the deal in `sim` is worth to the attackers after this play or burial. */
float playout_worth(playout *self, const leitai_sim *sim, round_tells tells,
                    const leitai_move *move);

#endif
