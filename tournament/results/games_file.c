#include "tournament/results/games_file.h"

#include "tournament/results/kept_boards.h"
#include "tournament/results/record.h"

#include <stdlib.h>

/* Every pairing's cursor, as a heap with the earliest deal on top. */
typedef struct merger {
    kept_cursor *cursors;
    size_t count;
} merger;

static bool comes_before(const kept_cursor *x, const kept_cursor *y) {
    if (x->found != y->found) {
        return x->found;
    }
    return x->deal != y->deal ? x->deal < y->deal : x->pairing < y->pairing;
}

static void sift_down(merger *heap, size_t place) {
    const kept_cursor moving = heap->cursors[place];
    for (size_t below = 2 * place + 1; below < heap->count; below = 2 * place + 1) {
        below += below + 1 < heap->count &&
                 comes_before(&heap->cursors[below + 1], &heap->cursors[below]);
        if (!comes_before(&heap->cursors[below], &moving)) {
            break;
        }
        heap->cursors[place] = heap->cursors[below];
        place = below;
    }
    heap->cursors[place] = moving;
}

static bool is_wanted(const kept_cursor *at, const manifest *plan, const summary *total,
                      uint64_t *faulted_so_far) {
    const pairing pair = plan->pairs[at->pairing];
    bool wanted = plan->record_all || highlights_have(&total->lopsided[at->pairing], at->deal);
    wanted |= at->head.faulted[0] && faulted_so_far[pair.a]++ < FAULTED_BOARDS_KEPT;
    wanted |= at->head.faulted[1] && faulted_so_far[pair.b]++ < FAULTED_BOARDS_KEPT;
    return wanted;
}

static bool write_board(const kept_cursor *at, const ledger *held, const shuffler *cards,
                        buffer *lines, error *err) {
    const manifest *plan = held->plan;
    const pairing pair = plan->pairs[at->pairing];
    record_context context = {
        .game = plan->conditions.game, .rules = &plan->conditions.rules, .cards = cards};
    game_log legs[2] = {0};
    bool written = kept_games(at, held, legs, err);
    for (unsigned leg = 0; written && leg < 2; leg++) {
        context.leg = leg;
        for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
            context.names[leg][seat] = plan->bots[pair.a].name;
            context.names[!leg][seat] = plan->bots[pair.b].name;
        }
        written =
            record_write(&context, &legs[leg], lines, err) || fail_at(err, "%s", held->book->path);
    }
    game_log_free(&legs[0]);
    game_log_free(&legs[1]);
    return written;
}

bool games_file_write(const ledger *held, const summary *total, const shuffler *cards, FILE *out,
                      error *err) {
    const manifest *plan = held->plan;
    merger heap = {allocate(plan->pairing_count, sizeof *heap.cursors), plan->pairing_count};
    uint64_t *faulted_so_far = allocate(plan->bot_count, sizeof *faulted_so_far);
    buffer lines = {0};
    bool going = true;
    for (size_t i = heap.count; going && i-- > 0;) {
        going = kept_first(&heap.cursors[i], held, i, total->end_deal, err);
        sift_down(&heap, i);
    }
    while (going && heap.cursors[0].found && !ferror(out)) {
        if (is_wanted(heap.cursors, plan, total, faulted_so_far)) {
            lines.size = 0;
            going = write_board(heap.cursors, held, cards, &lines, err);
            fwrite(buffer_text(&lines), 1, lines.size, out);
        }
        going = going && kept_next(heap.cursors, held, err);
        sift_down(&heap, 0);
    }
    buffer_free(&lines);
    free(faulted_so_far);
    free(heap.cursors);
    return going;
}
