#include "engine/tractor/follow.h"

/* Matches each led tractor, longest first, with the longest that the pairs can still supply. */
static run_list tractors_owed(const card_order *order, uint64_t pairs, run_list todo) {
    run_list owed = 0;
    while (todo) {
        const unsigned asked = first_run(todo);
        todo = other_runs(todo);
        unsigned length = asked;
        while (length >= 2 && !tractor_fits(order, pairs, tractor_with_run(owed, length))) {
            length--;
        }
        if (length >= 2) {
            owed = tractor_with_run(owed, length);
            todo = asked - length >= 2 ? tractor_with_run(todo, asked - length) : todo;
        }
    }
    return owed;
}

play_duty tractor_follow_duty(const leitai_rules *rules, const card_order *order,
                              const lead_form *lead, leitai_cards hand) {
    const leitai_cards group = leitai_tractor_only(hand, lead->group);
    const unsigned held = card_count(group);
    if (held <= lead->size) {
        return (play_duty){.forced = group,
                           .pool = leitai_tractor_only(hand, ~lead->group),
                           .size = lead->size,
                           .count = lead->size - held};
    }
    play_duty duty = {.pool = group, .size = lead->size, .count = lead->size};
    const unsigned asked = pairs_asked(rules, lead);
    if (!asked) {
        return duty;
    }
    const unsigned pairs = face_count(group.b);
    duty.pairs = pairs < asked ? pairs : asked;
    if (rules->following == LEITAI_FOLLOWING_STRICT) {
        duty.tractors = tractors_owed(order, group.b, lead->tractors);
    } else if (tractor_fits(order, group.b, lead->tractors)) {
        duty.tractors = lead->tractors;
    }
    return duty;
}

refusal tractor_check_duty(const card_order *order, const play_duty *duty, leitai_cards play) {
    if (card_count(play) != duty->size) {
        return REFUSED_COUNT;
    }
    if (!holds(play, duty->forced) || play.a & ~(duty->forced.a | duty->pool.a)) {
        return REFUSED_GROUP;
    }
    if (!duty->pairs) {
        return ALLOWED;
    }
    if (!tractor_fits(order, play.b, duty->tractors)) {
        return REFUSED_TRACTORS;
    }
    return face_count(play.b) < duty->pairs ? REFUSED_PAIRS : ALLOWED;
}

static unsigned extend_subset(uint64_t chosen, uint64_t faces, unsigned available, unsigned size,
                              uint64_t *out, unsigned room) {
    unsigned count = 0;
    for (; available >= size && count < room; available--) {
        const uint64_t face = faces & -faces;
        faces ^= face;
        if (size == 1) {
            out[count++] = chosen | face;
        } else {
            count += extend_subset(chosen | face, faces, available - 1, size - 1, out + count,
                                   room - count);
        }
    }
    return count;
}

unsigned tractor_subsets(uint64_t faces, unsigned size, uint64_t *out, unsigned room) {
    if (size == 0) {
        out[0] = 0;
        return 1;
    }
    return extend_subset(0, faces, face_count(faces), size, out, room);
}

void tractor_choose_pairs(const card_order *order, const play_duty *duty, unsigned count,
                          pair_choices *choices) {
    const unsigned found = tractor_subsets(duty->pool.b, count, choices->faces, MAX_PAIR_CHOICES);
    choices->count = 0;
    for (unsigned i = 0; i < found; i++) {
        if (tractor_fits(order, choices->faces[i], duty->tractors)) {
            choices->faces[choices->count++] = choices->faces[i];
        }
    }
}

bool tractor_only_play(const card_order *order, const play_duty *duty, leitai_cards *play) {
    leitai_cards sure = duty->forced;
    leitai_cards pool = duty->pool;
    if (duty->pairs) {
        pair_choices choices;
        tractor_choose_pairs(order, duty, duty->pairs, &choices);
        if (choices.count != 1) {
            return false;
        }
        sure = pairs_of(choices.faces[0]);
        pool = leitai_tractor_remove(pool, sure);
    }
    const unsigned open = duty->count - 2u * duty->pairs;
    if (open == 0) {
        pool = NO_CARDS;
    } else if (open == 1 && !several(pool.a)) {
        pool.b = 0;
    } else if (card_count(pool) != open) {
        return false;
    }
    *play = leitai_tractor_add(sure, pool);
    return true;
}
