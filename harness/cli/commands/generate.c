#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/engine/turns.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"

#include <stdlib.h>

constexpr int PIECE = 8 * BATCH;

struct columns {
    bool has_family, has_interval;
};

static void add_rows(struct text *out, const struct generator *generator, struct ray_range range,
                     struct cases *cases, struct columns columns) {
    for (uint64_t index = 0; index < batches_for(range.count); index++) {
        generator_fill_batch(generator, range, index, cases);
        for (int row = 0; row < cases->count; row++) {
            struct ray_case one = cases_get(cases, row);
            case_add_cells(out, &one, columns.has_interval);
            if (columns.has_family) {
                csv_add_word(out, generator->family->name);
            }
            csv_end_row(out);
        }
    }
}

static void write_family(const struct options *options, const struct generator *generator,
                         struct columns columns) {
    struct ray_range range =
        shard_range(options->shard, options->rays != 0 ? options->rays : DEFAULT_RAYS);
    uint64_t pieces = (range.count + PIECE - 1) / PIECE;
    struct turns turns = TURNS_START;
#pragma omp parallel num_threads(threads_for(&options->engine, pieces))
    {
        struct cases *cases = allocate(1, sizeof *cases);
        struct text out = {};
#pragma omp for schedule(monotonic : dynamic)
        for (uint64_t piece = 0; piece < pieces; piece++) {
            uint64_t left = range.count - piece * PIECE;
            add_rows(&out, generator,
                     (struct ray_range){range.first + piece * PIECE, left < PIECE ? left : PIECE},
                     cases, columns);
            turn_wait(&turns, piece);
            stdout_write(&out);
            turn_pass(&turns);
        }
        text_free(&out);
        free(cases);
    }
}

static int generate(const struct options *given) {
    struct options options = *given;
    options.families = options.families != 0 ? options.families : 1U << FAMILY_typical;
    enum precision precision = chosen_precision(&options);
    struct run_settings settings = job_settings(&options);
    job_print_left_out(stderr, &options, &settings);
    options.shapes = settings.shapes;
    const struct shape *shape = chosen_shape(&options);
    unsigned families = settings.families[shape->id];

    struct columns columns = {.has_family = __builtin_popcount(families) > 1,
                              .has_interval = options.t_min != nullptr || options.t_max != nullptr};
    for (enum family_id id = 0; id < FAMILIES; id++) {
        columns.has_interval |= (families >> id & 1) != 0 && family_sets_bounds(family_at(id));
    }
    struct text header = {};
    case_add_header(&header, shape, columns.has_interval);
    if (columns.has_family) {
        csv_add_word(&header, "family");
    }
    csv_end_row(&header);
    stdout_write(&header);
    text_free(&header);
    for (enum family_id id = 0; id < FAMILIES; id++) {
        if ((families >> id & 1) != 0) {
            struct generator generator = run_generator(&settings, shape, precision, family_at(id));
            write_family(&options, &generator, columns);
        }
    }
    return STATUS_DONE;
}

const struct command generate_command = {
    .name = "generate",
    .operands = "[r=R ...]",
    .summary = "write the families' rays as CSV",
    .details = "Writes the very rays that run uses to the standard output, for one shape and\n"
               "precision. --family takes a comma list, or all (default typical), and --rays is\n"
               "for each (default 1e6). Words such as r=6371e3 pin the shape. To judge another\n"
               "program, add its t in a column result:NAME and use run --input.\n\n"
               "  rayulp generate --family grazing --rays 1000 > cases.csv",
    .shared = TAKES_SCENE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_THREADS | TAKES_SHARD,
    .run = generate,
};
