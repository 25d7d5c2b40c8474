// Prints the man page, from the same tables as --help. The build runs it.
#include "harness/cli/shared_options.h"
#include "reports/base/files.h"
#include "version.h"

#include <stdio.h>

// \& keeps a line that starts with a point or an apostrophe from being a request.
static void print_line(const char *text, size_t length) {
    fputs("\\&", stdout);
    for (size_t i = 0; i < length; i++) {
        const char plain[] = {text[i], '\0'};
        fputs(text[i] == '-'    ? "\\-"
              : text[i] == '\\' ? "\\e"
              : text[i] == '\'' ? "\\(aq"
                                : plain,
              stdout);
    }
    putchar('\n');
}

// An empty line parts paragraphs, and an indented one is an example.
static void print_text(const char *text) {
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        if (length == 0) {
            puts(".PP");
        } else {
            fputs(text[0] == ' ' ? ".EX\n" : "", stdout);
            print_line(text, length);
            fputs(text[0] == ' ' ? ".EE\n" : "", stdout);
        }
        text += length + (text[length] == '\n');
    }
}

static void print_option(const struct option_help *option) {
    struct text tag = {};
    text_add_format(&tag, "--%s %s", option->name, option->value != nullptr ? option->value : "");
    puts(".TP\n.B");
    print_text(tag.bytes);
    print_text(option->help);
    text_free(&tag);
}

static void print_command(const struct command *command) {
    printf(".SS \"rayulp %s [options] %s\"\n", command->name,
           command->operands != nullptr ? command->operands : "");
    print_text(command->details);
    for (int i = 0; i < MAX_OWN_OPTIONS && command->own[i].name != nullptr; i++) {
        print_option(&command->own[i]);
    }
    const char *lead = ".PP\nShared options:\n";
    for (const struct shared_option_row *row = shared_options; row->help.name != nullptr; row++) {
        if ((command->shared & row->taken_by) != 0) {
            printf("%s\\-\\-", lead);
            print_text(row->help.name);
            lead = "";
        }
    }
}

int main(void) {
    puts(".TH RAYULP 1 \"\" \"rayulp " RAYULP_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nrayulp \\- measure the floating-point accuracy of ray intersection code\n"
         ".SH SYNOPSIS\n.B rayulp\n.I COMMAND\n[options]\n"
         ".SH DESCRIPTION\n"
         "rayulp generates hard rays, solves each with floating-point formulas or your own "
         "code\n"
         "and with an exact oracle, and counts the differences.\n"
         "Results go to the standard output, and progress and errors to the standard error.\n"
         ".SH COMMANDS");
    for (int i = 0; commands[i] != nullptr; i++) {
        print_command(commands[i]);
    }
    puts(".SH SHARED OPTIONS");
    for (const struct shared_option_row *row = shared_options; row->help.name != nullptr; row++) {
        print_option(&row->help);
    }
    puts(".SH ENVIRONMENT\n.TP\n.BR CC \", \" CXX\nThe compilers for your C and C++ kernels, which "
         "run with your rights.\n"
         ".SH EXIT STATUS\n"
         "0 when done, 1 when a check failed, 2 for bad usage or input, and 3 for anything else.\n"
         ".SH SEE ALSO\nThe manual, in\n.IR share/doc/rayulp .");
    stdout_finish();
    return 0;
}
