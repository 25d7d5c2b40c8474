// Copies of this program, started by exec, which do whatever touches a user's code. One that runs
// such code calls supervisor_start first.
#pragma once

#include "harness/kernels/users/common/words.h"
#include "reports/base/text.h"

#include <sys/types.h>

// The first argument of a child.
#define CHILD_FLAG "--child"

// A name under which a process can open one of its own descriptors.
#define DESCRIPTOR_PATH "/proc/self/fd/%d"

struct child {
    pid_t pid;
    int socket; // which keeps messages whole
};

// The child gets the descriptors in `shared`, which ends with -1, under the same numbers. It has no
// standard input, and its standard output is our standard error.
struct child child_start(const char *role, const struct words *arguments, const int *shared);

// Collects what the child sends until it ends. False if it failed.
[[nodiscard]] bool child_read_output(struct child child, struct text *output);

// Has the child's supervisor kill it and all that it has started, and waits for that.
void child_kill(struct child child);

// A file that lives in memory alone, and so cannot be left behind.
int memory_file_new(const char *content);

// Adds all that it holds.
void memory_file_read(int file, struct text *text);

// Another descriptor for the same file.
int memory_file_share(int file);

// In a child: runs its role and exits. `argv` is what follows the role's name. It returns only if
// child_start did not start this process.
void child_run(int (*role)(int socket, char **arguments), char **argv);
