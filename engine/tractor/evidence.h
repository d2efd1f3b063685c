/* What a view shows about the hands that it hides. */
#ifndef ENGINE_TRACTOR_EVIDENCE_H
#define ENGINE_TRACTOR_EVIDENCE_H

#include "engine/tractor/state.h"

typedef struct hand_evidence {
    leitai_cards at_least[SEATS], at_most[SEATS];
    leitai_cards dealer_kept; /* shown before the burial, so in the dealer's hand or the kitty */
    /* The history entries that say more than bounds can, oldest first. */
    unsigned clue_count;
    uint8_t clues[HISTORY_ROOM];
} hand_evidence;

void tractor_gather_evidence(const leitai_view *view, hand_evidence *evidence);
/* Whether the clues would have happened as they did, had the seats these hands now. */
bool tractor_fits_clues(const leitai_view *view, const hand_evidence *evidence,
                        const leitai_cards hands[SEATS]);
/* For each failed throw, adds to some seat's `at_least` cards that would have stopped it. */
void tractor_guess_stoppers(const leitai_view *view, hand_evidence *evidence, uint64_t *rng);

#endif
