#include "harness/cli/help.h"

#include "harness/cli/shared_options.h"

#include <stdio.h>

constexpr int HELP_COLUMN = 22;
constexpr int LINE_WIDTH = 80;

void help_print_overview(void) {
    puts("Usage: rayulp COMMAND [options]\n\n"
         "Measures the floating-point accuracy of ray intersection code against an "
         "exact\noracle.\n\nCommands:");
    for (int i = 0; commands[i] != nullptr; i++) {
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    puts("\nStart with 'rayulp run'. 'rayulp COMMAND --help' gives a command's options.\n"
         "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 anything else.");
}

// Fills lines from `column` on with the words up to `end`.
static void print_wrapped(const char *word, const char *end, int column, int indent) {
    for (; word < end; word += strspn(word, " \n")) {
        int length = (int)strcspn(word, " \n");
        if (column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%*s%.*s", column < indent ? indent - column : column > 0, "", length, word);
        word += length;
    }
    putchar('\n');
}

static void print_option(const struct option_help *option) {
    int column = printf("  --%s %s", option->name, option->value != nullptr ? option->value : "");
    print_wrapped(option->help, strchr(option->help, '\0'), column, HELP_COLUMN);
}

// An indented paragraph is an example, and stays as it is.
static void print_paragraphs(const char *text) {
    while (*text != '\0') {
        const char *end = strstr(text, "\n\n");
        end = end != nullptr ? end : strchr(text, '\0');
        if (text[0] == ' ') {
            printf("%.*s\n", (int)(end - text), text);
        } else {
            print_wrapped(text, end, 0, 0);
        }
        putchar('\n');
        text = end + strspn(end, "\n");
    }
}

void help_print_command(const struct command *command) {
    printf("Usage: rayulp %s [options]%s%s\n\n", command->name,
           command->operands != nullptr ? " " : "",
           command->operands != nullptr ? command->operands : "");
    print_paragraphs(command->details);
    puts("Options:");
    for (int i = 0; i < MAX_OWN_OPTIONS && command->own[i].name != nullptr; i++) {
        print_option(&command->own[i]);
    }
    for (const struct shared_option_row *row = shared_options; row->help.name != nullptr; row++) {
        if ((command->shared & row->taken_by) != 0) {
            print_option(&row->help);
        }
    }
    print_option(&(struct option_help){"help", nullptr, "show this help"});
}
