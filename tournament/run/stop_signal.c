#include "tournament/run/stop_signal.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t caught;

static void note_signal(int number) {
    caught = number;
}

static void handle_with(void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    struct sigaction hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) { /* nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

void stop_signal_catch(void) {
    handle_with(note_signal);
}

void stop_signal_release(void) {
    handle_with(SIG_DFL);
}

int stop_signal(void) {
    return caught;
}
