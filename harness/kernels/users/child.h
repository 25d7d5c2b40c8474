// Copies of this program, started by exec, which do whatever touches a user's code. Each leads a
// process group of its own and ends it when the parent ends, however that comes about.
#pragma once

#include "harness/kernels/users/words.h"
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
[[nodiscard]] bool child_read_output(struct child child, struct text *said);

void child_kill(struct child child);

// A file that lives in memory alone, and so cannot be left behind.
int memory_file_new(const char *content);

// In a child: sends the signal to its process group once the parent is gone.
void child_follow_parent(int socket, int signal_number);

// What main does when it is given CHILD_FLAG. `argv` starts after that.
[[noreturn]] void child_main(char **argv);
