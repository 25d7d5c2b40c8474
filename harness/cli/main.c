#include "harness/cli/help.h"
#include "harness/cli/options.h"
#include "harness/kernels/users/ways.h"
#include "reference/arithmetic.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "version.h"

#include <fcntl.h>
#include <fenv.h>
#include <stdio.h>
#include <unistd.h>

static const struct command *find_command(const char *name) {
    for (int i = 0; commands[i] != nullptr; i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
    }
    fail(STATUS_BAD_INPUT, "'%s' is not a command; 'rayulp --help' lists them", name);
}

static int run_command_line(int argc, char **argv) {
    const struct command *command = find_command(argv[0]);
    struct options *options = options_parse(command, argc, argv);
    int status = STATUS_DONE;
    if (options->wants_help) {
        help_print_command(command);
    } else {
        status = command->run(options);
    }
    options_free(options);
    return status;
}

static void check_arithmetic(void) {
    fesetenv(FE_DFL_ENV); // a library that was built with -ffast-math may have changed it
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        const char *fault = (*VECTOR_PICK(arithmetic_fault, set))();
        if (fault != nullptr) {
            fail(STATUS_TROUBLE,
                 "this build %s, so its oracle would be wrong; build it again with "
                 "other CFLAGS",
                 fault);
        }
    }
}

// Otherwise a file opened later would take a closed stream's number, and be used as that stream.
// These are opened the wrong way round, so that using them still fails.
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) {
            fail(STATUS_TROUBLE, "a standard stream is closed, and /dev/null cannot be opened");
        }
    }
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    check_arithmetic();
    if (argc < 2) {
        fail(STATUS_BAD_INPUT, "expected a command, such as run; 'rayulp --help' lists them");
    }
    if (strcmp(argv[1], CHILD_FLAG) == 0) {
        child_main(argv + 2);
    }
    int status = STATUS_DONE;
    if (strcmp(argv[1], "--version") == 0) {
        puts("rayulp " RAYULP_VERSION);
    } else if (strcmp(argv[1], "help") == 0 && argc > 2) {
        help_print_command(find_command(argv[2]));
    } else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
               strcmp(argv[1], "help") == 0) {
        help_print_overview();
    } else {
        status = run_command_line(argc - 1, argv + 1);
    }
    stdout_finish();
    return status;
}
