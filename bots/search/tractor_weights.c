/* The trained networks. docs/bots-tractor.md tells how to train them again. */
#include "tractor_policy.h"
#include "tractor_value.h"

/* The arrays take their sizes from the files, so stale weights do not compile. */
_Alignas(64) const float tractor_policy_weights[] = {
#include "weights/tractor_policy.inc"
};

_Alignas(64) const float tractor_value_weights[] = {
#include "weights/tractor_value.inc"
};

_Static_assert(sizeof tractor_policy_weights == POLICY_WEIGHTS * sizeof(float), "train again");
_Static_assert(sizeof tractor_value_weights == VALUE_WEIGHTS * sizeof(float), "train again");
