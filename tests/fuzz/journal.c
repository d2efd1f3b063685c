/* A journal, read and turned into standings and records. A fuzzer cannot forge a checksum, so the
 * input is tried as it is, and again with the checksums of its frames mended. */
#include "tests/fuzz/support/fuzz.h"
#include "tournament/results/chunk_builder.h"
#include "tournament/results/frame.h"
#include "tournament/results/games_file.h"
#include "tournament/results/standings.h"

#include <sys/mman.h>
#include <unistd.h>

static void write_results(journal *book) {
    error err;
    ledger held;
    ledger_init(&held, book, &book->plan);
    summary total = {0};
    if (summary_make(&total, &held, ledger_finished_until(&held), &err)) {
        buffer text = {0};
        if (standings_write(&book->plan, &total.sums, true, &text, &err)) {
            expect_json(buffer_text(&text));
        }
        buffer_free(&text);
        deal_source deals;
        deal_source_init(&deals, book->plan.conditions.seed, book->plan.conditions.game);
        games_file_write(&held, &total, &deals.cards, stdout, &err);
    }
    summary_free(&total);
    ledger_free(&held);
}

static void read_journal(int fd) {
    char *path = text_format("/proc/self/fd/%d", fd);
    error err;
    journal book;
    if (journal_open(&book, path, &err) && book.manifest_copies) {
        write_results(&book);
    }
    journal_close(&book);
    free(path);
}

static void mend_checksums(int fd, size_t size) {
    frame_scanner scanner = {.fd = fd, .file_size = size};
    buffer mended = {0};
    for (frame found; frame_next(&scanner, &found);) {
        mended.size = 0;
        frame_begin(&mended, found.kind);
        buffer_add(&mended, found.payload, found.size);
        frame_end(&mended);
        expect(pwrite(fd, mended.data, mended.size, (off_t)found.offset) > 0);
    }
    buffer_free(&mended);
    buffer_free(&scanner.bytes);
}

void fuzz_one(const fuzz_table *table, buffer *input) {
    (void)table;
    const int fd = memfd_create("journal", 0);
    expect(fd >= 0 && write_fully(fd, input->data, input->size));
    read_journal(fd);
    mend_checksums(fd, input->size);
    read_journal(fd);
    close(fd);
}

static void encode_chunk(const fuzz_table *table, uint32_t deals, buffer *out) {
    game_log log = fuzz_play(table, NULL, NULL);
    log.faults[log.fault_count++] = (logged_fault){.kind = FAULT_CRASH, .reason = text_copy("x")};
    chunk_builder builder;
    chunk_builder_init(&builder, 0, deals);
    for (log.deal = 0; log.deal < deals; log.deal++) {
        chunk_builder_add(&builder, 0, &log);
        chunk_builder_add(&builder, 1, &log);
    }
    chunk_builder_encode(&builder, true, 0, out);
    chunk_builder_free(&builder);
    game_log_free(&log);
}

void fuzz_make_seeds(const fuzz_table *table) {
    const uint32_t deals = table->choice == 0 ? 6 : 1; /* six, for the intervals */
    const manifest plan = {
        .conditions = {.game = table->game, .seed = "fuzz", .rules = table->rules},
        .bots = (manifest_bot[]){{"a", "1"}, {"b", "2"}, {"c", "3"}},
        .bot_count = 3,
        .pairs = (pairing[]){{0, 1}, {0, 2}},
        .pairing_count = 2,
        .deals = deals,
        .end_deal = deals,
        .shards = 1};
    error err;
    journal book;
    ledger held;
    buffer chunk = {0}, whole = {0};
    encode_chunk(table, deals, &chunk);
    expect(journal_create(&book, "journal", &err) && journal_add_manifest(&book, &plan, &err));
    ledger_init(&held, &book, &plan);
    for (size_t i = 0; i < plan.pairing_count; i++) {
        expect(ledger_add(&held, i, chunk.data, chunk.size, &err));
    }
    expect(journal_read(&book, 0, book.size, &whole, &err));
    fuzz_add_seed(table, whole.data, whole.size);
    ledger_free(&held);
    journal_close(&book);
    buffer_free(&chunk);
    buffer_free(&whole);
}
