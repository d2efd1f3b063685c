#include "tests/support/test.h"

#include "engine/random.h"
#include "tournament/results/chunk_builder.h"
#include "tournament/results/kept_boards.h"
#include "tournament/util/scratch.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DEALS = 60 };

static manifest two_bots(void) {
    static manifest_bot bots[] = {{"a", "aa"}, {"b", "bb"}};
    static pairing pair = {0, 1};
    const game_ops *game = all_games[0];
    return (manifest){.conditions = {game, "seed", rule_book_start(&game->rules, game->id, NULL)},
                      .bots = bots,
                      .bot_count = 2,
                      .pairs = &pair,
                      .pairing_count = 1,
                      .deals = DEALS,
                      .shards = 1,
                      .end_deal = DEALS};
}

/* Bot a scores the deal's number, plus one, in each leg. */
static void add_chunk(ledger *held, uint64_t first, uint32_t count) {
    chunk_builder builder;
    chunk_builder_init(&builder, first, count);
    for (uint64_t deal = first; deal < first + count; deal++) {
        chunk_builder_add(&builder, 0, &(game_log){deal, {(int32_t)deal + 1}});
        chunk_builder_add(&builder, 1, &(game_log){deal, {-(int32_t)deal - 1}});
    }
    buffer bytes = {0};
    error err;
    chunk_builder_encode(&builder, true, 0, &bytes);
    assert_true(ledger_add(held, 0, bytes.data, bytes.size, &err));
    buffer_free(&bytes);
    chunk_builder_free(&builder);
}

/* Every board that it claims to hold must be right, and so must its kept games. */
static void assert_holds(const ledger *held, const bool wanted[DEALS]) {
    error err;
    kept_cursor cursor;
    uint64_t count = 0;
    assert_true(kept_first(&cursor, held, 0, DEALS, &err));
    for (uint64_t deal = 0; deal < DEALS; deal++) {
        board result;
        assert_int_equal(ledger_next_missing(held, 0, deal, DEALS) > deal, wanted[deal]);
        assert_int_equal(ledger_read_boards(held, 0, deal, 1, &result, &err), wanted[deal]);
        if (wanted[deal]) {
            assert_int_equal(result.score[0] + result.score[1], 2 * deal + 2);
            assert_true(cursor.found);
            assert_int_equal(cursor.deal, deal);
            assert_true(kept_next(&cursor, held, &err));
            count++;
        }
    }
    assert_false(cursor.found);
    assert_int_equal(ledger_board_count(held), count);
}

static void overlapping_chunks_count_each_board_once(void **state) {
    char *path = path_join(*state, "journal");
    const manifest plan = two_bots();
    uint64_t rng = 1;
    for (int trial = 0; trial < 100; trial++) {
        journal book;
        ledger held;
        error err;
        bool wanted[DEALS] = {0};
        assert_true(journal_create(&book, path, &err));
        ledger_init(&held, &book, &plan);
        for (int chunk = 0; chunk < 12; chunk++) {
            const uint32_t first = random_below(&rng, DEALS);
            const uint32_t count = 1 + random_below(&rng, 20);
            add_chunk(&held, first, count);
            for (uint32_t deal = first; deal < first + count && deal < DEALS; deal++) {
                wanted[deal] = true;
            }
            assert_holds(&held, wanted);
        }
        ledger_free(&held);
        journal_close(&book);
    }
    free(path);
}

enum { CHUNKS = 6, CHUNK_DEALS = DEALS / CHUNKS };

typedef struct sample {
    buffer bytes;
    uint64_t first_manifest_end, starts[CHUNKS + 1];
} sample;

static sample write_sample(const char *folder) {
    char *path = path_join(folder, "journal");
    const manifest plan = two_bots();
    sample made = {0};
    journal book;
    ledger held;
    error err;
    assert_true(journal_create(&book, path, &err) && journal_add_manifest(&book, &plan, &err));
    ledger_init(&held, &book, &plan);
    made.first_manifest_end = book.size / 2;
    for (unsigned chunk = 0; chunk < CHUNKS; chunk++) {
        made.starts[chunk] = book.size;
        add_chunk(&held, chunk * CHUNK_DEALS, CHUNK_DEALS);
    }
    made.starts[CHUNKS] = book.size;
    assert_true(journal_install(&book, &err) && file_read(path, SIZE_MAX, &made.bytes, &err));
    ledger_free(&held);
    journal_close(&book);
    free(path);
    return made;
}

/* The chunks that touch bytes `from` to `to` are lost, and nothing else. */
static void assert_loses_only(const sample *made, size_t size, size_t from, size_t to) {
    const int fd = memfd_create("journal", 0);
    char *path = text_format("/proc/self/fd/%d", fd);
    assert_true(write_fully(fd, made->bytes.data, size));
    const manifest plan = two_bots();
    journal book;
    ledger held;
    error err;
    assert_true(journal_open(&book, path, &err));
    assert_int_equal(book.manifest_copies > 0, size >= made->first_manifest_end);
    assert_true(!book.manifest_copies || manifest_matches(&plan, &book.plan, &err));
    assert_int_equal(book.damaged, size > from);
    bool wanted[DEALS];
    for (size_t deal = 0; deal < DEALS; deal++) {
        const uint64_t *span = &made->starts[deal / CHUNK_DEALS];
        wanted[deal] = span[1] <= from || span[0] >= to;
    }
    ledger_init(&held, &book, &plan);
    assert_holds(&held, wanted);
    ledger_free(&held);
    journal_close(&book);
    free(path);
    close(fd);
}

static void a_cut_at_any_byte_keeps_all_before_it(void **state) {
    sample made = write_sample(*state);
    for (size_t size = 0; size <= made.bytes.size; size++) {
        assert_loses_only(&made, size, size, SIZE_MAX);
    }
    buffer_free(&made.bytes);
}

static void any_flipped_byte_is_noticed_and_costs_one_frame(void **state) {
    sample made = write_sample(*state);
    for (size_t place = 0; place < made.bytes.size; place++) {
        made.bytes.data[place] ^= 1U << place % 8;
        assert_loses_only(&made, made.bytes.size, place, place + 1);
        made.bytes.data[place] ^= 1U << place % 8;
    }
    buffer_free(&made.bytes);
}

static void highlights_are_the_widest_margins_earliest_first(void **state) {
    (void)state;
    const int32_t scores[] = {2, -8, 4, 8, 4, -16, 8};
    highlights best = {0};
    for (size_t deal = 0; deal < COUNT_OF(scores); deal++) {
        highlights_offer(&best, 3, deal, &(board){.score = {scores[deal], scores[deal]}});
    }
    assert_memory_equal(best.deal, ((uint64_t[]){5, 1, 3}), sizeof best.deal);
}

static int make_folder(void **state) {
    error err;
    *state = scratch_folder_make(&err);
    return *state == NULL;
}

static int remove_folder(void **state) {
    scratch_folder_remove(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_chunks_count_each_board_once),
        cmocka_unit_test(a_cut_at_any_byte_keeps_all_before_it),
        cmocka_unit_test(any_flipped_byte_is_noticed_and_costs_one_frame),
        cmocka_unit_test(highlights_are_the_widest_margins_earliest_first),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
