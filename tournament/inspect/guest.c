#include "tournament/inspect/guest.h"

#include <string.h>

bool guest_load(contestant *ready, config *conf, const char *name, const game_ops *game,
                const leitai_rules *rules, const name_list *ignored, error *err) {
    *ready = (contestant){0};
    for (entrant *who = conf->entrants; who < conf->entrants + conf->entrant_count; who++) {
        if (strcmp(who->name, name) == 0) {
            return (entrant_prepare(who, err) &&
                    contestant_load(ready, who, game, rules, ignored, err) &&
                    (ready->plays || fail_input(err, "it does not play %s", game->name))) ||
                   fail_at(err, "%s", name);
        }
    }
    return fail_input(err, "there is no bot named \"%s\"", name);
}
