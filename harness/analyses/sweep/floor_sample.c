#include "harness/analyses/sweep/floor_sample.h"

#include "reference/floor/floor.h"
#include "reference/rescale.h"
#include "reports/base/fail.h"

#include <stdlib.h>

// The floor is counted as a kernel would be, so that their percentiles mean the same.
static void count_batch(const struct cases *cases, floor_finder *find, enum faces faces,
                        struct kernel_results *counts) {
    struct input_floor floors[BATCH];
    for (int row = 0; row < cases->count; row++) {
        struct ray_case one = cases_get(cases, row);
        floors[row] = case_is_invalid(&one) ? (struct input_floor){.ulps = (double)NAN}
                                            : find(&one, (struct contract){.faces = faces});
    }
#pragma omp critical(floor_counts)
    for (int row = 0; row < cases->count; row++) {
        counts->outcome[OUTCOME_FALSE_HIT] += floors[row].can_flip;
        if (!isnan(floors[row].ulps)) {
            counts->outcome[OUTCOME_TRUE_HIT]++;
            counts->ulp_count[ulp_bin(floors[row].ulps)]++;
        }
    }
}

struct sweep_figures floor_sample(const struct sweep *sweep, const struct engine_settings *settings,
                                  const struct generator *generator, struct ray_range range,
                                  enum faces faces) {
    floor_finder *find = VECTOR_PICK(quick_floor, generator->vector_set);
    struct kernel_results counts = {};
#pragma omp parallel num_threads(threads_for(settings, batches_for(range.count)))
    {
        struct cases *cases = allocate(1, sizeof *cases);
#pragma omp for schedule(dynamic) nowait
        for (uint64_t index = 0; index < batches_for(range.count); index++) {
            generator_fill_batch(generator, range, index, cases);
            if (precision_is_wide(cases->precision) || shape_is_bounded(cases->shape)) {
                rescale_cases(cases, (double[BATCH]){}); // which changes nothing in ulps
            }
            count_batch(cases, find, faces, &counts);
        }
        free(cases);
    }
    return sweep_figures_of(sweep, &counts, range.count);
}
