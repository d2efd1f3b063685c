/* The generator that bots and simulations draw from. Real deals never come from it. */
#ifndef ENGINE_RANDOM_H
#define ENGINE_RANDOM_H

#include <stdint.h>

/* SplitMix64. Bots' moves depend on these exact values, so they must never change. */
static inline uint64_t random_next(uint64_t *rng) {
    uint64_t z = (*rng += UINT64_C(0x9e3779b97f4a7c15));
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* The bias is below n / 2^64. */
static inline uint32_t random_below(uint64_t *rng, uint32_t n) {
    return (uint32_t)(((__uint128_t)random_next(rng) * n) >> 64);
}

#endif
