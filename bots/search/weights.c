#include "weights.h"

bool weights_load(const uint8_t *bytes, size_t size, const net_shape shapes[NETS],
                  weight_room *room, mind *loaded) {
    size_t rows = 0;
    size_t in_heads = 0;
    for (unsigned i = 0; i < NETS; i++) {
        rows += shapes[i].rows;
        in_heads += net_head_weights(shapes[i]);
    }
    if (size != rows * ROW_BYTES + in_heads * HEAD_WEIGHT_BYTES ||
        rows * sizeof(net_layer) > sizeof room->rows ||
        in_heads * sizeof(float) > sizeof room->heads) {
        return false;
    }
    net_layer *row = room->rows;
    float *head = room->heads;
    for (unsigned i = 0; i < NETS; i++) {
        loaded->net[i] = (network){shapes[i], row, head};
        for (unsigned r = 0; r < shapes[i].rows; r++, row++, bytes += ROW_BYTES) {
            for (size_t k = 0; k < NET_WIDE; k++) {
                row->unit[k] = (int16_t)(bytes[0] * (int8_t)bytes[1 + k]);
            }
        }
        for (size_t k = 0; k < net_head_weights(shapes[i]); k++, bytes += HEAD_WEIGHT_BYTES) {
            *head++ = (float)(int16_t)(bytes[0] | bytes[1] << 8) / HEAD_ONE;
        }
    }
    return true;
}
