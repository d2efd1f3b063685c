/* The least program that speaks the JSON-lines protocol: it plays the first legal move. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static const char label[] = "\"legal\":[\"";
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        const char *legal = strstr(line, label);
        const char *move = legal ? legal + strlen(label) : "";
        printf("{\"move\":\"%.*s\"}\n", (int)strcspn(move, "\""), move);
        fflush(stdout);
    }
    free(line);
    return 0;
}
