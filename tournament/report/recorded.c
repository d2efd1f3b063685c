#include "tournament/report/recorded.h"

#include "tournament/report/record_shape.h"
#include "tournament/util/file.h"
#include "tournament/util/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { READ_AHEAD = 1 << 16 };

typedef struct line {
    char *text;
    size_t capacity, size, number;
} line;

static bool next_line(FILE *stream, line *current) {
    const ssize_t size = getline(&current->text, &current->capacity, stream);
    current->size = size < 0 ? 0 : (size_t)size;
    current->number++;
    return size > 0;
}

static cJSON *parse_line(const line *current, error *err) {
    cJSON *record = json_parse(current->text, current->size, err);
    if (!record) { /* its place within the line would read as a second line number */
        const char *cause = strstr(err->message, ": ");
        error_set(err, err->status, "the record is damaged: %s", cause ? cause + 2 : err->message);
    }
    return record;
}

/* Looks for the key's "f", which is rare in a record, since strstr is slow on so many quotes. */
static const char *find_faults(const char *cards) {
    static const char key[] = ",\"faults\":";
    const char *letter = strchr(cards + 2, 'f');
    while (letter && strncmp(letter - 2, key, strlen(key)) != 0) {
        letter = strchr(letter + 1, 'f');
    }
    return letter ? letter - 2 : NULL;
}

/* The record without what lies between its `seats` and its `faults`; NULL if the line is not laid
 * out as Leitai writes it. Quotes inside a string are escaped, so these searches find only keys. */
static cJSON *parse_ends(const line *current) {
    const char *text = current->text, *cards = strstr(text, ",\"hands\":");
    if (!cards || strcmp(text + current->size - 2, "}\n") != 0) {
        return NULL;
    }
    static const char rounds_key[] = ",\"rounds\":";
    const char *rounds = memmem(text, (size_t)(cards - text), rounds_key, strlen(rounds_key));
    const char *faults = find_faults(cards);
    buffer ends = {0};
    buffer_add(&ends, text, (size_t)((rounds ? rounds : cards) - text));
    buffer_add_text(&ends, faults ? faults : "}");
    error ignored;
    cJSON *record = json_parse(buffer_text(&ends), ends.size, &ignored);
    buffer_free(&ends);
    if (!json_get(record, "deal") || !json_get(record, "leg") || !json_get(record, "seats")) {
        cJSON_Delete(record);
        return NULL;
    }
    return record;
}

static bool find_bots(const ranking *table, const cJSON *record, recorded_board *board,
                      error *err) {
    board->upper = NO_BOT;
    const cJSON *seat = NULL;
    cJSON_ArrayForEach(seat, json_get(record, "seats")) {
        const size_t bot = ranking_find(table, seat->valuestring);
        if (bot == NO_BOT) {
            return fail_input(err, "\"%s\" is not in standings.json", seat->valuestring);
        }
        board->upper = bot < board->upper ? bot : board->upper;
        board->lower = bot > board->lower ? bot : board->lower;
    }
    return board->upper < board->lower || fail_input(err, "\"seats\" must name two bots");
}

static void add_leg(recorded *games, const recorded_board *leg) {
    recorded_board *last = games->board_count ? &games->boards[games->board_count - 1] : NULL;
    if (last && last->deal == leg->deal && last->upper == leg->upper && last->lower == leg->lower) {
        last->legs++;
        last->faulted |= leg->faulted;
    } else {
        games->boards = grow_by_one(games->boards, games->board_count, sizeof *games->boards);
        games->boards[games->board_count++] = *leg;
    }
    games->game_count++;
}

static void count_reason(fault_reason *known, const char *text, size_t board, int64_t leg) {
    for (fault_reason *reason = known; reason < known + REASONS_PER_KIND; reason++) {
        if (!reason->text) {
            *reason = (fault_reason){.text = text_copy(text), .leg = leg, .board = board};
        }
        if (strcmp(reason->text, text) == 0) {
            reason->count++;
            return;
        }
    }
}

static void count_reasons(recorded *games, const cJSON *record) {
    const int64_t leg = json_get(record, "leg")->valueint;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, json_get(record, "faults")) {
        const cJSON *seated =
            cJSON_GetArrayItem(json_get(record, "seats"), json_get(entry, "seat")->valueint);
        size_t bot = ranking_find(games->table, json_get_text(entry, "bot"));
        bot = bot == NO_BOT ? ranking_find(games->table, seated->valuestring) : bot;
        count_reason(games->reasons[bot].of_kind[record_fault_kind(entry)],
                     json_get_text(entry, "reason"), games->board_count - 1, leg);
    }
}

static bool index_line(recorded *games, const line *current, off_t offset, error *err) {
    cJSON *record = parse_ends(current);
    record = record ? record : parse_line(current, err);
    recorded_board leg = {.offset = offset, .line = current->number, .legs = 1};
    const bool sound = record && record_check_outline(games->table->game, record, err) &&
                       find_bots(games->table, record, &leg, err);
    if (sound) {
        json_get_int(record, "deal", &leg.deal);
        leg.faulted = json_get(record, "faults") != NULL;
        add_leg(games, &leg);
        count_reasons(games, record);
    }
    cJSON_Delete(record);
    return sound || fail_at(err, "%s: line %zu", games->path, current->number);
}

bool recorded_open(recorded *games, const char *folder, const ranking *table, error *err) {
    *games = (recorded){.table = table,
                        .path = path_join(folder, "games.jsonl"),
                        .read_ahead = allocate(READ_AHEAD, 1),
                        .reasons = allocate(table->bot_count, sizeof *games->reasons)};
    games->stream = fopen(games->path, "re");
    if (games->stream) {
        setvbuf(games->stream, games->read_ahead, _IOFBF, READ_AHEAD);
    }
    line current = {0};
    bool sound = true;
    for (off_t offset = 0; sound && games->stream && next_line(games->stream, &current);) {
        sound = index_line(games, &current, offset, err);
        offset += (off_t)current.size;
    }
    if (sound && (!games->stream || !feof(games->stream))) {
        sound = fail_input(err, "cannot read %s: %s", games->path, strerror(errno));
    }
    free(current.text);
    return sound;
}

void recorded_close(recorded *games) {
    for (size_t bot = 0; games->reasons && bot < games->table->bot_count; bot++) {
        for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
            for (size_t i = 0; i < REASONS_PER_KIND; i++) {
                free(games->reasons[bot].of_kind[kind][i].text);
            }
        }
    }
    if (games->stream) {
        fclose(games->stream);
    }
    free(games->read_ahead);
    free(games->reasons);
    free(games->boards);
    free(games->path);
    *games = (recorded){0};
}

cJSON *recorded_fetch(const recorded *games, const recorded_board *board, error *err) {
    cJSON *legs = cJSON_CreateArray();
    line current = {.number = board->line - 1};
    bool sound = fseeko(games->stream, board->offset, SEEK_SET) == 0 ||
                 fail_input(err, "%s", strerror(errno));
    for (size_t i = 0; sound && i < board->legs; i++) {
        next_line(games->stream, &current);
        cJSON *record = parse_line(&current, err);
        cJSON_AddItemToArray(legs, record);
        sound = record && record_check(games->table->game, record, err);
    }
    free(current.text);
    if (!sound) {
        error_add_place(err, "%s: line %zu", games->path, current.number);
        cJSON_Delete(legs);
        return NULL;
    }
    return legs;
}
