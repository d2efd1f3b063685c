#include "tractor_cards.h"

void wish_for(wish_list *list, leitai_cards cards, const int cost[LEITAI_FACES]) {
    const unsigned start = list->count;
    for (uint64_t rest = cards.a; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        for (unsigned copies = leitai_tractor_count(cards, face); copies > 0; copies--) {
            unsigned place = list->count++;
            for (; place > start && cost[list->face[place - 1]] > cost[face]; place--) {
                list->face[place] = list->face[place - 1];
            }
            list->face[place] = (uint8_t)face;
        }
    }
}

uint64_t run_of_pairs(const leitai_view *view, leitai_cards cards, unsigned from, unsigned length) {
    uint64_t run = 0;
    unsigned wanted = ((1u << length) - 1) << from;
    for (uint64_t rest = cards.b; rest; rest &= rest - 1) {
        const unsigned face = lowest_bit(rest);
        const unsigned height = 1u << face_height(view, face);
        if (wanted & height) {
            wanted &= ~height;
            run |= UINT64_C(1) << face;
        }
    }
    return wanted ? 0 : run;
}
