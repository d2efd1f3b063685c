// Built twice with the same symbols and another VARIANT. Each build reports an error if it meets a
// global of the other's, and its moves show any draw from rand() that the other has taken.
#include <leitai/bot.h>

#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>

// g++ makes this static unique in the whole process.
inline int &variant_seen() {
    static int seen;
    return seen;
}

int variant() {
    return VARIANT;
}

int seat_seen = -1;

namespace {

void new_game(void *, uint64_t seed) {
    std::srand(static_cast<unsigned>(seed) + VARIANT);
}

leitai_move choose(const leitai_host *host, const leitai_view *view) {
    if (!variant_seen()) {
        std::thread([view] {
            variant_seen() = VARIANT;
            seat_seen = view->seat;
        }).join();
    }
    if (variant_seen() != VARIANT || variant() != VARIANT || seat_seen != view->seat) {
        throw std::runtime_error("a global is shared");
    }
    const leitai_moves listed = host->moves(view);
    const std::vector<leitai_move> moves(listed.move, listed.move + listed.count);
    return moves[static_cast<size_t>(std::rand()) % moves.size()];
}

int decide(void *, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    try {
        *out = choose(host, view);
        return 0;
    } catch (const std::exception &) {
        return 1;
    }
}

} // namespace

const leitai_bot *leitai_bot_entry(uint32_t) {
    static leitai_bot entry;
    entry.size = sizeof entry;
    entry.abi = LEITAI_ABI;
    entry.games = LEITAI_DOUDIZHU | LEITAI_TRACTOR;
    entry.new_game = new_game;
    entry.decide = decide;
    return &entry;
}
