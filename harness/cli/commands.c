#include "harness/cli/command.h"

#include <stddef.h>

// The table of commands, in the order of --help.
// clang-format off
#define EACH_COMMAND(X) \
    X(diagnose) X(run) X(generate) X(solve) X(explain) X(list) \
    X(sweep) X(search) X(bounce) X(leaks) X(render) X(bench) \
    X(check) X(report) X(merge) X(nightly)
// clang-format on

#define DECLARATION(name) extern const struct command name##_command;
EACH_COMMAND(DECLARATION)

#define ROW(name) &name##_command,
const struct command *const commands[] = {EACH_COMMAND(ROW) nullptr};
