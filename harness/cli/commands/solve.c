#include "harness/cli/jobs.h"
#include "harness/engine/turns.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/csv/csv.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

// One thread's rows for its chunk. They come by kind, and must go out in the file's order.
struct page {
    struct text rows;
    struct {
        size_t start, end;
    } of_case[CHUNK_ROWS];
    struct text in_order;
};

struct printer {
    struct page **page; // by thread; nullptr until it is needed
    struct turns turns;
    struct text header; // held back, so that a file refused at once prints nothing
    struct withheld_notes withheld;
};

static void add_row(struct text *out, const struct kernel *kernel,
                    const struct judged_batch *judged, const struct verdicts *verdicts, int row) {
    csv_add_count(out, judged->cases->ray[row]);
    csv_add_word(out, truth_name(truth_of(&judged->crossings, verdicts->truths, row)));
    csv_add_optional(out, verdicts->truths->t[row]);
    csv_add_text(out, kernel->name);
    if (verdicts->answers.hit[row] != 0) {
        csv_add_number(out, verdicts->answers.t[row]);
    } else {
        csv_add_word(out, "");
    }
    csv_add_optional(out, verdict_ulp(verdicts, row));
    csv_add_word(out, outcome_name(verdict_outcome(verdicts, row)));
    csv_end_row(out);
}

static void note_withheld(struct printer *printer, const struct lineup *lineup,
                          const struct judged_batch *judged) {
    for (int i = 0; i < lineup->count; i++) {
        for (enum promise promise = 0; promise < PROMISES; promise++) {
            uint64_t rays = (uint64_t)row_set_count(&judged->kernel[i].withheld.by[promise]);
            if (rays > 0) {
#pragma omp critical(withheld_notes)
                withheld_notes_add_rays(&printer->withheld, lineup->kernel[i].name, promise,
                                        "input", rays);
            }
        }
    }
}

static void take(void *context, const struct case_chunk *chunk, const struct lineup *lineup,
                 const struct judged_batch *judged) {
    note_withheld(context, lineup, judged);
    struct page **own = &((struct printer *)context)->page[omp_get_thread_num()];
    struct page *page = *own = *own != nullptr ? *own : allocate(1, sizeof *page);
    for (int row = 0; row < judged->cases->count; row++) {
        uint64_t place = judged->cases->ray[row] - chunk->first_ray;
        page->of_case[place].start = page->rows.length;
        for (int i = 0; i < lineup->count; i++) {
            add_row(&page->rows, &lineup->kernel[i], judged, &judged->kernel[i], row);
        }
        page->of_case[place].end = page->rows.length;
    }
}

static void end_chunk(void *context, const struct case_chunk *chunk) {
    struct printer *printer = context;
    struct page *page = printer->page[omp_get_thread_num()];
    for (int i = 0; i < chunk->count; i++) {
        text_add_bytes(&page->in_order, page->rows.bytes + page->of_case[i].start,
                       page->of_case[i].end - page->of_case[i].start);
    }
    page->rows.length = 0;
    turn_wait(&printer->turns, chunk->number);
    stdout_write(&printer->header);
    stdout_write(&page->in_order);
    turn_pass(&printer->turns);
}

static int solve(const struct options *options) {
    if (options->operand_count != 1) {
        fail(STATUS_BAD_INPUT, "solve expects one cases file, or - for the standard input");
    }
    struct file_walk walk = job_open_file(options, options->operand[0]);
    struct printer printer = {.page =
                                  allocate((size_t)options->engine.threads, sizeof(struct page *)),
                              .turns = TURNS_START};
    text_add(&printer.header, "case,truth,t_exact,kernel,t,ulp,outcome\n");
    file_walk_run(&walk, (struct file_visitor){take, end_chunk, &printer});
    stdout_write(&printer.header);
    struct text notes = {};
    withheld_notes_add_text(&notes, &printer.withheld);
    fputs(text_string(&notes), stderr);
    text_free(&notes);
    withheld_notes_free(&printer.withheld);

    for (int thread = 0; thread < options->engine.threads; thread++) {
        struct page *page = printer.page[thread];
        if (page != nullptr) {
            text_free(&page->rows);
            text_free(&page->in_order);
            free(page);
        }
    }
    free(printer.page);
    text_free(&printer.header);
    file_walk_close(&walk, nullptr);
    return STATUS_DONE;
}

const struct command solve_command = {
    .name = "solve",
    .operands = "FILE",
    .summary = "judge each case of a CSV file, row by row",
    .details = "Prints one CSV row for each case and kernel: the truth, the exact t, and the\n"
               "kernel's t with its error and outcome. FILE has the columns ox,oy,oz,dx,dy,dz\n"
               "and the shape's, which 'rayulp list' shows; - is the standard input.\n\n"
               "  rayulp generate --family far --rays 5 | rayulp solve - --kernel naive,gems",
    .shared = TAKES_SCENE | TAKES_ENGINE,
    .run = solve,
};
