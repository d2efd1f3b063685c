#include "tournament/results/verdict.h"

#include "tournament/base/file.h"
#include "tournament/json/fields.h"
#include "tournament/json/format.h"
#include "tournament/json/parse.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_FILE_SIZE = 1 << 20 };

static bool read_text(const cJSON *json, const char *key, const char **text, Error *err) {
    *text = json_get_text(json, key);
    return json_check_field(*text, key, err);
}

static bool read_real(const cJSON *json, const char *key, double *value, Error *err) {
    *value = json_get_number(json, key);
    return json_check_field(isfinite(*value), key, err);
}

static bool is_path(const cJSON *path) {
    JSON_EACH(point, path) {
        if (!cJSON_IsArray(point) || !cJSON_IsNumber(cJSON_GetArrayItem(point, 0)) ||
            !cJSON_IsNumber(cJSON_GetArrayItem(point, 1))) {
            return false;
        }
    }
    return !path || cJSON_IsArray(path);
}

static bool read_fields(GateFile *gate, Error *err) {
    const cJSON *json = gate->json, *counts = json_get(json, "counts");
    GateSequence *sequence = &gate->sequence;
    GateTerms *terms = &sequence->terms;
    int64_t cap = 0;
    double bound = 0;
    gate->score = json_get_number(json, "score_diff");
    gate->warning = json_get_text(json, "warning");
    gate->verdict = json_has_text(json, "verdict", "pass")           ? "PASS"
                    : json_has_text(json, "verdict", "fail")         ? "FAIL"
                    : json_has_text(json, "verdict", "inconclusive") ? "INCONCLUSIVE"
                                                                     : NULL;
    gate->elo = json_get_number(json, "elo_diff");
    return json_check_field(gate->verdict, "verdict", err) &&
           read_text(json, "reason", &gate->reason, err) &&
           read_text(json, "candidate", &gate->candidate, err) &&
           read_text(json, "baseline", &gate->baseline, err) &&
           json_read_count(json, "boards", &sequence->boards, err) &&
           json_read_count(counts, "lost", &sequence->counts[0], err) &&
           json_read_count(counts, "tied", &sequence->counts[1], err) &&
           json_read_count(counts, "won", &sequence->counts[2], err) &&
           read_real(json, "llr", &sequence->llr, err) && read_real(json, "lower", &bound, err) &&
           read_real(json, "upper", &bound, err) && read_real(json, "elo0", &terms->elo0, err) &&
           read_real(json, "elo1", &terms->elo1, err) &&
           read_real(json, "alpha", &terms->alpha, err) &&
           read_real(json, "beta", &terms->beta, err) &&
           json_read_count(json, "min_deals", &terms->min_deals, err) &&
           json_check_field(gate_measure_read(terms, json), "score0", err) &&
           json_read_count(json, "max_deals", &cap, err) &&
           json_check_field(is_path(json_get(json, "path")), "path", err);
}

bool gate_file_read(GateFile *gate, const char *game_folder, const RunFile *run_file, Error *err) {
    *gate = (GateFile){0};
    char *path = path_join(game_folder, "gate.json");
    bool read = true;
    /* Release 1.0 let `run --resume` go on from a gate, and left the verdict behind. */
    if (is_file(path) && !json_has_text(run_file->json, "command", "run")) {
        gate->json = json_read_file(path, MAX_FILE_SIZE, err);
        read = gate->json && ((format_check_file(gate->json, GATE_FORMAT, FORMAT_TO_READ, err) &&
                               read_fields(gate, err)) ||
                              fail_at(err, "%s", path));
    }
    free(path);
    return read;
}

bool gate_file_add_path(GateFile *gate, const JournalIndex *index, Error *err) {
    GateSequence again =
        gate_sequence_start(gate->sequence.terms, index->manifest, gate->candidate);
    if (!gate_sequence_advance(&again, index, (uint64_t)gate->sequence.boards, err)) {
        return false;
    }
    Buffer text = {0};
    JsonWriter json = json_writer_on(&text, 0);
    gate_sequence_write_path(&json, NULL, &again);
    json_set(gate->json, "path", cJSON_Parse(buffer_text(&text)));
    buffer_free(&text);
    return true;
}

void gate_file_free(GateFile *gate) {
    cJSON_Delete(gate->json);
    gate->json = NULL;
}
