/* The trained weights, which the build embeds from the file that DZ_WEIGHTS_FILE names. */
#include "doudizhu_mind.h"

#include <threads.h>

__asm__(".pushsection .rodata\n"
        ".balign 2\n"
        ".hidden dz_stored_weights\n"
        "dz_stored_weights:\n"
        ".incbin \"" DZ_WEIGHTS_FILE "\"\n"
        ".popsection\n");
extern const int16_t dz_stored_weights[] __attribute__((visibility("hidden")));

/* Set once and then only read, so any number of tables and threads can share them. */
static _Alignas(64) float weights[DZ_ALL_WEIGHTS];
static dz_mind trained;

static void unpack(void) {
    for (size_t i = 0; i < DZ_ALL_WEIGHTS; i++) {
        weights[i] = (float)dz_stored_weights[i] / DZ_WEIGHT_SCALE;
    }
    float *next = weights;
    for (unsigned i = 0; i < DZ_NETS; i++) {
        trained.net[i] = (dz_net){dz_shapes[i], next};
        next += dz_weight_count(dz_shapes[i]);
    }
}

const dz_mind *dz_trained_mind(void) {
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, unpack);
    return &trained;
}
