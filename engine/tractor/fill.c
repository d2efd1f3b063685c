#include "engine/tractor/fill.h"

/* A play is legal if it holds one of the choices of pairs, so the cards outside that choice must
 * not outnumber the places that it leaves. */
static bool can_be_legal(const filling *fill, leitai_cards chosen) {
    const unsigned places = fill->duty->count - 2u * fill->duty->pairs;
    for (unsigned i = 0; i < fill->choices->count; i++) {
        if (card_count(leitai_tractor_only(chosen, ~fill->choices->faces[i])) <= places) {
            return true;
        }
    }
    return false;
}

bool tractor_fill_card(filling *fill, unsigned face) {
    const leitai_cards left = leitai_tractor_remove(fill->duty->pool, fill->chosen);
    if (!fill->missing || !(left.a & face_bit(face))) {
        return false;
    }
    const leitai_cards chosen = leitai_tractor_add(fill->chosen, leitai_tractor_card(face));
    if (fill->duty->pairs && !can_be_legal(fill, chosen)) {
        return false;
    }
    fill->chosen = chosen;
    fill->missing--;
    return true;
}

void tractor_fill_from(filling *fill, uint64_t faces, bool highest_first) {
    faces &= leitai_tractor_remove(fill->duty->pool, fill->chosen).a;
    while (faces && fill->missing) {
        const unsigned face =
            highest_first ? highest_face(fill->order, faces) : lowest_face(fill->order, faces);
        if (tractor_fill_card(fill, face)) {
            tractor_fill_card(fill, face);
        }
        faces &= ~face_bit(face);
    }
}

leitai_cards tractor_fill_finish(filling *fill) {
    tractor_fill_from(fill, ALL_FACES, false);
    return leitai_tractor_add(fill->duty->forced, fill->chosen);
}
