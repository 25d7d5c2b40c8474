#include "harness/kernels/users/program/fault.h"

#include "harness/kernels/users/program/protocol.h"

#include "reports/base/fail.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

// How long a program has to print what it holds, once its input is closed.
constexpr int CLOSING_SECONDS = 2;
constexpr int MAX_QUOTED = 60;

static int hang_seconds(const struct kernel *kernel) {
    return ((const struct program_plan *)kernel->driver_data)->hang_seconds;
}

static int closing_seconds(const struct kernel *kernel) {
    return hang_seconds(kernel) < CLOSING_SECONDS ? hang_seconds(kernel) : CLOSING_SECONDS;
}

struct process *program_start(const struct kernel *kernel, bool is_quiet) {
    const struct program_plan *plan = kernel->driver_data;
    struct process *process = process_start(plan->program, is_quiet);
    protocol_add_header(&process->unsent, kernel->shape);
    return process;
}

static struct fault not_an_answer(const char *line, int answered, int row) {
    struct text what = {};
    text_add(&what, line[0] == '\0' ? "printed an empty line" : "printed '");
    for (int i = 0; line[i] != '\0' && i <= MAX_QUOTED; i++) {
        text_add_format(&what, i < MAX_QUOTED ? "%c" : "...",
                        isprint((unsigned char)line[i]) ? line[i] : '?');
    }
    text_add_format(&what, "%s (expected t or miss; other text belongs on the standard error)",
                    line[0] == '\0' ? "" : "'");
    return (struct fault){FAULT_NOT_ANSWER, answered, what.bytes, row};
}

// What it does once its input is closed tells why it was silent.
static struct fault after_silence(const struct kernel *kernel, struct process *process,
                                  int answered, int count) {
    bool is_all_sent = process->unsent.length == 0;
    process_close_input(process);
    const char *line = nullptr;
    int late = 0;
    enum line_result result = LINE_TIMED_OUT;
    while (is_all_sent && answered + late < count &&
           (result = process_next_line(process, closing_seconds(kernel), &line)) == LINE_READ) {
        late++;
    }
    if (result == LINE_READ) {
        return (struct fault){
            FAULT_HELD_BACK, answered,
            string_format("held its answers back for %d s, until its input was closed. It must "
                          "answer as it reads, and flush its output at each empty line",
                          hang_seconds(kernel)),
            -1};
    }
    if (result == LINE_ENDED) {
        return (struct fault){FAULT_TOO_FEW, answered + late,
                              string_format("printed too few lines (%d for %d; each row gets one "
                                            "whole line, holding t or miss)",
                                            answered + late, count),
                              -1};
    }
    return (struct fault){
        FAULT_HUNG, answered,
        string_format("hung (no answer in %d s; see --hang-after)", hang_seconds(kernel)), -1};
}

struct fault fault_read_answers(const struct kernel *kernel, struct process *process, int count,
                                struct answers *answers) {
    for (int row = 0; row < count; row++) {
        const char *line = nullptr;
        struct answer answer;
        enum line_result result = process_next_line(process, hang_seconds(kernel), &line);
        if (result == LINE_TIMED_OUT) {
            return after_silence(kernel, process, row, count);
        }
        if (result == LINE_ENDED) {
            return (struct fault){FAULT_ENDED, row, process_ending(process), -1};
        }
        if (!protocol_read_answer(line, kernel, &answer)) {
            return not_an_answer(line, row, row);
        }
        answers->hit[row] = answer.hit;
        answers->t[row] = answer.t;
    }
    return fault_check_rest(kernel, process, false);
}

// A line too many would put each later answer against the wrong ray. Parting words do no harm.
struct fault fault_check_rest(const struct kernel *kernel, struct process *process, bool is_last) {
    constexpr int MAX_PARTING_LINES = 100;
    if (is_last) {
        process_close_input(process);
    }
    const char *line = nullptr;
    for (int i = 0;
         i < MAX_PARTING_LINES &&
         process_next_line(process, is_last ? closing_seconds(kernel) : 0, &line) == LINE_READ;
         i++) {
        if (protocol_read_answer(line, kernel, &(struct answer){})) {
            return (struct fault){FAULT_TOO_MANY, 0,
                                  string_copy("printed more lines than it was sent rows. Each row "
                                              "gets one, and the header and empty lines get none"),
                                  -1};
        }
        if (!is_last) {
            return not_an_answer(line, 0, -1);
        }
        fprintf(stderr, "%s\n", line);
    }
    return (struct fault){};
}

// The first fault that a new process has over these rows, each in a batch of its own.
static struct fault try_singly(const struct kernel *kernel, const struct cases *cases, int first,
                               int end, struct answers *answers) {
    struct process *process = program_start(kernel, true);
    struct answers *one = allocate(1, sizeof *one);
    struct fault fault = {};
    for (int row = first; row < end && fault.kind == FAULT_NONE; row++) {
        struct text text = {};
        protocol_add_batch(&text, cases, row, 1);
        process_send(process, &text);
        text_free(&text);
        fault = fault_read_answers(kernel, process, 1, one);
        answers->hit[row] = one->hit[0];
        answers->t[row] = one->t[0];
        fault.row = row;
    }
    free(one);
    process_stop(process);
    return fault;
}

// Whether it is the ray that ends the program, and not the number of rays before it.
static bool ends_alone(const struct kernel *kernel, const struct cases *cases, int row,
                       struct answers *answers) {
    struct fault fault = try_singly(kernel, cases, row, row + 1, answers);
    free(fault.what);
    return fault.kind == FAULT_ENDED;
}

struct fault fault_find_ray(const struct kernel *kernel, const struct cases *cases,
                            struct fault fault, struct answers *answers) {
    if (fault.kind != FAULT_ENDED && fault.kind != FAULT_HUNG && fault.kind != FAULT_TOO_FEW) {
        return fault;
    }
    int first = fault.kind == FAULT_TOO_FEW ? 0 : fault.answered;
    struct fault again = try_singly(kernel, cases, first, cases->count, answers);
    if (again.kind == fault.kind && (fault.kind != FAULT_ENDED || again.row == first ||
                                     ends_alone(kernel, cases, again.row, answers))) {
        fault.row = again.row;
    } else if (again.kind == FAULT_HELD_BACK && fault.kind == FAULT_HUNG) {
        free(fault.what); // it was only slow to print what it held
        again.row = -1;
        return again;
    }
    free(again.what);
    return fault;
}
