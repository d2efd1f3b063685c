#include "tournament/cli/commands.h"
#include "tournament/cli/help.h"

#include <string.h>

static void print_command_names(FILE *out) {
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(out, "%s ", (*each)->name);
    }
}

/* With no words offered, bash completes file names. */
static void print_value_case(FILE *out, const command *chosen, const flag *which) {
    fprintf(out, "    '%s --%s') words='", chosen->name, which->name);
    for (const char *c = strchr(which->value, '|') ? which->value : ""; *c; c++) {
        fputc(*c == '|' ? ' ' : *c, out);
    }
    if (strstr(which->value, "BOT")) {
        fputs("builtin planner random sample search' files=-f ;;\n", out);
    } else {
        fputs("' ;;\n", out);
    }
}

static void print_cases(FILE *out, const command *chosen) {
    for (const flag *const *each = chosen->flags; *each; each++) {
        if ((*each)->value) {
            print_value_case(out, chosen, *each);
        }
    }
    fprintf(out, "    '%s '*) [[ $now == -* ]] && words='", chosen->name);
    for (const flag *const *each = chosen->flags; *each; each++) {
        fprintf(out, "--%s ", (*each)->name);
    }
    fputs("--help' ;;\n", out);
}

void help_bash_completion(FILE *out) {
    fputs("# shellcheck shell=bash\n"
          "_leitai() {\n"
          "    local now=${COMP_WORDS[COMP_CWORD]} words='' files=''\n"
          "    local place=\"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}\"\n"
          "    ((COMP_CWORD == 1)) && place='help help'\n"
          "    case $place in\n"
          "    'help help') words='",
          out);
    print_command_names(out);
    fputs("--help --version' ;;\n", out);
    for (const command *const *each = all_commands; *each; each++) {
        print_cases(out, *each);
    }
    fputs("    esac\n"
          "    mapfile -t COMPREPLY < <(compgen ${files:+\"$files\"} -W \"$words\" -- \"$now\")\n"
          "}\n"
          "complete -o default -o filenames -F _leitai leitai\n",
          out);
}
