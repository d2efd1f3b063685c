/* Trained networks as they are stored: one file for each game, which the build embeds. It has each
 * network's rows and then its heads. A row is one byte, its step in units of 1 / NET_ONE, and then
 * an int8_t for each unit, in steps. A head is little-endian int16_t, in units of 1 / HEAD_ONE. */
#ifndef BOTS_SEARCH_WEIGHTS_H
#define BOTS_SEARCH_WEIGHTS_H

#include "net.h"

#include <stdbool.h>

enum { HEAD_ONE = 4096, ROW_BYTES = 1 + NET_WIDE, HEAD_WEIGHT_BYTES = 2 };

/* Both games have these three. */
enum {
    POLICY, /* which move is best, from what one seat knows */
    CRITIC, /* how the deal will end, from every hand */
    BELIEF, /* who holds the cards that a seat cannot see */
    NETS
};

typedef struct mind {
    network net[NETS];
} mind;

/* Room for either game's networks. */
typedef struct weight_room {
    net_layer rows[6000];
    float heads[200000];
} weight_room;

/* False, with nothing written, unless the bytes are the size of these networks and fit the room. */
bool weights_load(const uint8_t *bytes, size_t size, const net_shape shapes[NETS],
                  weight_room *room, mind *loaded);

#endif
