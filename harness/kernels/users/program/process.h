// A running program, under a supervisor, and the pipes to and from it.
#pragma once

#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/program/identify.h"

#define PROGRAM_ROLE "program"

// Anything longer is cut there, so that a program that never ends its line cannot fill the memory.
constexpr int MAX_LINE = 4096;

struct process {
    const struct program *program;
    struct child child;
    int input, output;
    int input_reader; // kept open, so that writing to a program that has died raises no SIGPIPE
    struct text unsent, received;
    size_t sent, taken; // how much of each has been used
};

// With `is_quiet`, its standard error is thrown away.
struct process *process_start(const struct program *program, bool is_quiet);

// Kills whatever is left of it.
void process_stop(struct process *process);

// Writes as much as the pipe takes. process_next_line writes the rest.
void process_send(struct process *process, const struct text *text);

void process_close_input(struct process *process);

enum line_result { LINE_READ, LINE_TIMED_OUT, LINE_ENDED };

// Gives up once the program has printed nothing for `seconds`. The line has no space at either end,
// and lasts until the next call.
enum line_result process_next_line(struct process *process, int seconds, const char **line);

// After LINE_ENDED: such as "crashed (Aborted)", which the caller frees. A program that could not
// be started is refused here.
char *process_ending(const struct process *process);

// The child. Its arguments are three descriptors, the executable and the command's words.
int process_main(int socket, char **arguments);
