#include "tournament/cli/commands.h"
#include "tournament/seat/host.h"

#include <signal.h>
#include <sodium.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], HOST_ARGUMENT) == 0) {
        return host_main(argc, argv);
    }
    if (sodium_init() < 0) {
        print_note("leitai: libsodium cannot start");
        return STATUS_UNFINISHED;
    }
    /* A closed pipe or a limit on file size then fails the write, which can be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return commands_main(argc, argv);
}
