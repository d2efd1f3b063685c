#include "tournament/results/game_log.h"

#include <stdlib.h>
#include <string.h>

/* A move is a count and that many bit numbers, after BID_MARK and the bid if there is one. */
enum { BID_MARK = 0xff, LONGEST_MOVE = 3 + 128 };

static uint8_t *put_bits(uint8_t *out, uint64_t bits, int base) {
    for (; bits; bits &= bits - 1) {
        *out++ = (uint8_t)(base + __builtin_ctzll(bits));
    }
    return out;
}

void game_log_add_move(game_log *log, const leitai_move *move) {
    uint8_t *count = buffer_reserve(&log->moves, LONGEST_MOVE);
    if (move->bid) {
        *count++ = BID_MARK;
        *count++ = move->bid;
    }
    const uint8_t *end = put_bits(put_bits(count + 1, move->cards.a, 0), move->cards.b, 64);
    *count = (uint8_t)(end - count - 1);
    log->moves.size = (size_t)(end - log->moves.data);
}

bool game_log_next_move(const game_log *log, size_t *offset, leitai_move *move) {
    if (*offset >= log->moves.size) {
        return false;
    }
    byte_reader in = read_from(log->moves.data + *offset, log->moves.size - *offset);
    *move = (leitai_move){0};
    uint64_t count = take_fixed(&in, 1);
    if (count == BID_MARK) {
        move->bid = (uint8_t)take_fixed(&in, 1);
        count = take_fixed(&in, 1);
    }
    for (; count; count--) {
        const uint64_t bit = take_fixed(&in, 1);
        *(bit < 64 ? &move->cards.a : &move->cards.b) |= UINT64_C(1) << (bit % 64);
    }
    *offset = log->moves.size - in.left;
    return in.ok;
}

void game_log_encode(const game_log *log, buffer *out) {
    put_varint(out, log->moves.size);
    buffer_add(out, log->moves.data, log->moves.size);
    put_varint(out, (uint64_t)log->fault_count << 1 | log->forfeited);
    for (const logged_fault *at = log->faults; at < log->faults + log->fault_count; at++) {
        put_varint(out, at->seat);
        put_varint(out, at->side);
        put_varint(out, at->kind);
        put_varint(out, at->place.round);
        put_varint(out, at->place.move);
        put_varint(out, at->place.step);
        put_varint(out, strlen(at->reason));
        buffer_add_text(out, at->reason);
    }
}

static void take_sized(byte_reader *in, buffer *out) {
    const size_t size = take_varint(in, in->left);
    const uint8_t *bytes = take_bytes(in, size);
    buffer_add(out, bytes, bytes ? size : 0);
}

bool game_log_decode(game_log *log, byte_reader *in) {
    game_log_clear(log);
    take_sized(in, &log->moves);
    const uint64_t faults = take_varint(in, COUNT_OF(log->faults) << 1 | 1);
    log->forfeited = faults > 1 && (faults & 1);
    while (log->fault_count < faults >> 1) {
        logged_fault *at = &log->faults[log->fault_count++];
        at->seat = (uint8_t)take_varint(in, MAX_SEATS - 1);
        at->side = (uint8_t)take_varint(in, 1);
        at->kind = (fault_kind)take_varint(in, FAULT_KINDS - 1);
        at->place.round = (uint32_t)take_varint(in, UINT32_MAX);
        at->place.move = (uint32_t)take_varint(in, UINT32_MAX);
        at->place.step = (uint32_t)take_varint(in, UINT32_MAX);
        buffer reason = {0};
        take_sized(in, &reason);
        at->reason = buffer_text(&reason);
    }
    return in->ok;
}

void game_log_clear(game_log *log) {
    while (log->fault_count) {
        free(log->faults[--log->fault_count].reason);
    }
    log->moves.size = 0;
    log->forfeited = false;
}

void game_log_free(game_log *log) {
    game_log_clear(log);
    buffer_free(&log->moves);
}
