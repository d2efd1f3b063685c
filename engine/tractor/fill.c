#include "engine/tractor/fill.h"

/* A counting sort, since comparisons would be mispredicted half of the time. */
void tractor_sort(const card_order *order, leitai_cards cards, sorted_cards *sorted) {
    enum { HEIGHTS = 16, KEYS = 2 * HEIGHTS };
    uint8_t place[KEYS] = {0};
    uint8_t keys[LEITAI_FACES];
    for (uint64_t faces = cards.a; faces; faces &= faces - 1) {
        const unsigned face = first_bit(faces);
        keys[face] = (uint8_t)(order->height[face] + (order->trumps >> face & 1) * HEIGHTS);
        place[keys[face]] += (uint8_t)(1 + (cards.b >> face & 1));
    }
    unsigned count = 0;
    for (unsigned key = 0; key < KEYS; key++) {
        const unsigned here = place[key];
        place[key] = (uint8_t)count;
        count += here;
    }
    for (uint64_t faces = cards.a; faces; faces &= faces - 1) {
        const unsigned face = first_bit(faces);
        const unsigned first = place[keys[face]];
        const unsigned last = first + (cards.b >> face & 1);
        sorted->face[first] = sorted->face[last] = (uint8_t)face;
        place[keys[face]] = (uint8_t)(last + 1);
    }
    sorted->count = count;
}

/* A play is legal if it holds one of the choices of pairs, so the cards outside that choice must
 * not outnumber the places that it leaves. */
bool tractor_can_extend(const play_duty *duty, const pair_choices *choices, leitai_cards chosen) {
    const unsigned places = duty->count - 2 * duty->pairs;
    for (unsigned i = 0; i < choices->count; i++) {
        if (card_count(leitai_tractor_only(chosen, ~choices->faces[i])) <= places) {
            return true;
        }
    }
    return false;
}
