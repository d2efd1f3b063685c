/* Botzone names physical cards, and a view only faces. This gives each card that one seat gets to
 * see an id that stays the same for the whole deal. Being made from the view, ids leak nothing. */
#ifndef TOURNAMENT_SEAT_PROGRAM_CARD_IDS_H
#define TOURNAMENT_SEAT_PROGRAM_CARD_IDS_H

#include "engine/game.h"
#include "tournament/util/fault.h"
#include "tournament/util/json_writer.h"

/* How a game numbers its pack. Each function takes one card, by its id. */
typedef struct card_numbering {
    unsigned size;
    unsigned (*count)(leitai_cards cards, unsigned id); /* cards with that one's face */
    leitai_cards (*add)(leitai_cards cards, unsigned id);
} card_numbering;

typedef struct id_list {
    uint8_t count, id[MAX_PACK];
} id_list;

/* Where a card is known to be, if not with a seat. */
enum { CARD_UNSEEN = MAX_SEATS, CARD_CHOSEN, CARD_GONE };

typedef struct card_ids {
    const card_numbering *numbering;
    uint8_t place[MAX_PACK];
} card_ids;

void card_ids_start(card_ids *ids, const card_numbering *numbering);
/* Picks ids for `cards` among those at `from`, else among the unseen, and moves them to `to`. */
id_list card_ids_move(card_ids *ids, leitai_cards cards, unsigned from, unsigned to);
/* Gives the seat ids for the cards of `hand` that have none yet, and returns those. */
id_list card_ids_receive(card_ids *ids, leitai_cards hand, unsigned seat);
id_list card_ids_at(const card_ids *ids, unsigned place);
/* The ids of a play of the history, which are gone from now on. The viewer's own are taken from
 * those that it chose; what a failed throw left over returns to its hand. */
id_list card_ids_play(card_ids *ids, const leitai_move *play, unsigned viewer);

/* The cards that a response names. An `illegal` fault unless the seat holds each. */
bool card_ids_read(const card_ids *ids, const id_list *named, unsigned seat, leitai_cards *cards,
                   fault *why);
/* Notes that the viewer means to part with these. */
void card_ids_choose(card_ids *ids, const id_list *chosen);

void id_list_write(json_writer *json, const char *key, const id_list *list);

#endif
