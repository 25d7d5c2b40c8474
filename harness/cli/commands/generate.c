#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/engine/turns.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"

#include <stdlib.h>

constexpr int PIECE = 8 * BATCH;

static void add_rows(struct text *out, const struct generator *generator, struct ray_range range,
                     struct cases *cases, bool with_interval) {
    for (uint64_t index = 0; index < batches_for(range.count); index++) {
        generator_fill_batch(generator, range, index, cases);
        for (int row = 0; row < cases->count; row++) {
            struct ray_case one = cases_get(cases, row);
            case_add_cells(out, &one, with_interval);
            csv_end_row(out);
        }
    }
}

static int generate(const struct options *options) {
    const struct shape *shape = chosen_shape(options);
    struct generator generator =
        chosen_generator(options, shape, chosen_precision(options),
                         chosen_family(options, shape, family_at(FAMILY_typical)));
    struct ray_range range =
        shard_range(options->shard, options->rays != 0 ? options->rays : DEFAULT_RAYS);
    bool with_interval = options->t_min != nullptr || options->t_max != nullptr ||
                         family_sets_bounds(generator.family);
    struct text header = {};
    case_add_header(&header, shape, with_interval);
    csv_end_row(&header);
    stdout_write(&header);
    text_free(&header);

    uint64_t pieces = (range.count + PIECE - 1) / PIECE;
    struct turns turns = TURNS_START;
#pragma omp parallel num_threads(threads_for(&options->engine, pieces))
    {
        struct cases *cases = allocate(1, sizeof *cases);
        struct text out = {};
#pragma omp for schedule(monotonic : dynamic)
        for (uint64_t piece = 0; piece < pieces; piece++) {
            uint64_t left = range.count - piece * PIECE;
            add_rows(&out, &generator,
                     (struct ray_range){range.first + piece * PIECE, left < PIECE ? left : PIECE},
                     cases, with_interval);
            turn_wait(&turns, piece);
            stdout_write(&out);
            turn_pass(&turns);
        }
        text_free(&out);
        free(cases);
    }
    return STATUS_DONE;
}

const struct command generate_command = {
    .name = "generate",
    .summary = "write one family's rays as CSV",
    .details = "Writes the very rays that run uses to the standard output, for one shape,\n"
               "precision and family (default typical). --rays is 1e6 unless you say. To judge\n"
               "another program, add its t in a column result:NAME and use run --input.\n\n"
               "  rayulp generate --family grazing --rays 1000 > cases.csv",
    .shared = TAKES_SCENE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_THREADS | TAKES_SHARD,
    .run = generate,
};
