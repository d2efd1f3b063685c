/* A line of games.jsonl, as `leitai replay` judges and prints it. */
#include "tests/fuzz/support/fuzz.h"
#include "tournament/inspect/record_judge.h"
#include "tournament/inspect/record_print.h"
#include "tournament/util/json.h"

static void judge(const fuzz_table *table, const shuffler *cards, const cJSON *record) {
    error err;
    judged_game judged = {0};
    const bool sound = record_judge(table->game, &table->rules, cards, record, &judged, &err);
    record_print(table->game, record, sound ? &judged.seats : NULL, stdout);
    game_log_free(&judged.log);
}

void fuzz_one(const fuzz_table *table, buffer *input) {
    error err;
    cJSON *record = json_parse(buffer_text(input), input->size, &err);
    if (record) {
        judge(table, &table->deals.cards, record);
        judge(table, NULL, record);
    }
    cJSON_Delete(record);
}

static void add_record(const fuzz_table *table, const game_log *log) {
    const record_context context = record_context_for(
        table->game, &table->rules, &table->deals.cards, &(record_label){.a = "a", .b = "b"});
    buffer line = {0};
    error err;
    expect(record_write(&context, log, &line, &err));
    fuzz_add_seed(table, line.data, line.size);
    buffer_free(&line);
}

void fuzz_make_seeds(const fuzz_table *table) {
    game_log log = fuzz_play(table, NULL, NULL);
    add_record(table, &log);
    log.faults[log.fault_count++] = (logged_fault){.kind = FAULT_CRASH, .reason = text_copy("x")};
    add_record(table, &log);
    game_log_free(&log);
}
