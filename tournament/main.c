#include "tournament/cli/commands.h"
#if __has_include("tournament/seat/host.h")
#include "tournament/seat/host.h"
#endif

#include <signal.h>
#include <sodium.h>
#include <string.h>

int main(int argc, char **argv) {
#if __has_include("tournament/seat/host.h")
    if (argc > 1 && strcmp(argv[1], "__host") == 0) {
        return host_main(argc, argv);
    }
#endif
    if (sodium_init() < 0) {
        print_note("leitai: libsodium cannot start");
        return STATUS_UNFINISHED;
    }
    signal(SIGPIPE, SIG_IGN);
    return commands_main(argc, argv);
}
