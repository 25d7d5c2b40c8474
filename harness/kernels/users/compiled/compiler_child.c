#include "harness/kernels/users/common/command.h"
#include "harness/kernels/users/common/supervisor.h"
#include "harness/kernels/users/compiled/compiler.h"
#include "reports/base/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

// The parent shows the message, and ends with that status.
[[noreturn]] static void give_up(int socket, enum status status, const char *what,
                                 const char *name) {
    dprintf(socket, "%d%s %s: %s", status, what, name, strerror(errno));
    _exit(EXIT_FAILURE);
}

// Flags such as -ffast-math link start-up code that sets the floating-point state, but only into
// programs. So the compiler is asked what a program would get, and the library gets the same.
static void add_start_up_code(struct words *link) {
    static const char *const objects[] = {"crtfastmath.o", "crtprec32.o", "crtprec64.o"};
    struct words question = {};
    words_add_all(&question, link->word);
    words_add(&question, "-###");
    struct text steps = {};
    command_run(&question, &steps); // a bad flag is for the real run to report
    for (int i = 0; i < COUNT_OF(objects); i++) {
        if (strstr(text_string(&steps), objects[i]) != nullptr) {
            words_add(link, "-l:%s", objects[i]);
        }
    }
    text_free(&steps);
    words_free(&question);
}

static bool build_library(int socket, struct words *command, const char *output) {
    words_add(command, "-o");
    words_add(command, "%s", output);
    add_start_up_code(command);
    words_add(command, "-shared");
    enum command_result result = command_run(command, nullptr);
    if (result == COMMAND_NOT_FOUND) {
        give_up(socket, STATUS_BAD_INPUT, "cannot run", command->word[0]);
    }
    return result == COMMAND_SUCCEEDED;
}

static void copy_library(int socket, const char *path, int library) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || sendfile(library, file, nullptr, INT_MAX) < 0) {
        give_up(socket, STATUS_BAD_INPUT, "the compiler wrote no", "library");
    }
    close(file);
}

// A compiler for C++ takes even a .c file as C++. Its name would not tell: it may be a script.
static const char *language_of(const struct words *compiler, const char *folder) {
    struct words question = {};
    words_add_all(&question, compiler->word);
    words_add_line(&question, "-E -dM", "");
    words_add(&question, "%s/empty.c", folder);
    mknod(question.word[question.count - 1], S_IFREG | S_IRUSR, 0);
    struct text macros = {};
    command_run(&question, &macros);
    bool is_cxx = strstr(text_string(&macros), "#define __cplusplus ") != nullptr;
    text_free(&macros);
    words_free(&question);
    return is_cxx ? "c++" : "c";
}

static struct words command_from(char **arguments, const char *folder) {
    struct words command = {};
    int compiler_words = (int)strtol(arguments[2], nullptr, 10);
    for (int i = 0; i < compiler_words; i++) {
        words_add(&command, "%s", arguments[3 + i]);
    }
    const char *language = strcmp(arguments[1], LANGUAGE_OF_COMPILER) == 0
                               ? language_of(&command, folder)
                               : arguments[1];
    words_add(&command, "-x");
    words_add(&command, "%s", language);
    words_add_all(&command, arguments + 3 + compiler_words);
    return command;
}

int compiler_main(int socket, char **arguments) {
    const char *place = getenv("TMPDIR");
    place = place != nullptr && place[0] != '\0' ? place : P_tmpdir;
    char *folder = string_format("%s/rayulp-XXXXXX", place);
    if (!supervisor_start(socket, folder)) {
        give_up(socket, STATUS_TROUBLE, "cannot work in", place);
    }
    setenv("TMPDIR", folder, true);
    setenv("SOURCE_DATE_EPOCH", "0", false); // or __TIME__ would make each build different
    struct words command = command_from(arguments, folder);
    char *output = string_format("%s/kernel.so", folder);
    bool has_worked = build_library(socket, &command, output);
    if (has_worked) {
        copy_library(socket, output, (int)strtol(arguments[0], nullptr, 10));
    }
    free(output);
    words_free(&command);
    free(folder);
    return has_worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
