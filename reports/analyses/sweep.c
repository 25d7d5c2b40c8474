#include "reports/analyses/sweep.h"

#include "reports/csv/csv.h"
#include "reports/run/tables.h"

#include <stdlib.h>

void sweep_free(struct sweep *sweep) {
    for (int i = 0; i < sweep->step_count; i++) {
        group_free(sweep->step[i].group);
    }
    free(sweep->step);
}

struct sweep_figures sweep_figures_of(const struct sweep *sweep,
                                      const struct kernel_results *results, uint64_t rays) {
    const uint64_t *count = results->outcome;
    struct sweep_figures figures = {
        .rays = rays,
        .judged = rays - count[OUTCOME_UNJUDGED],
        .wrong = kernel_failures(results),
        .exact_hits =
            count[OUTCOME_TRUE_HIT] + count[OUTCOME_FALSE_MISS] + count[OUTCOME_WRONG_ROOT],
        .hits = results->contract.judges_only_hit ? 0 : count[OUTCOME_TRUE_HIT],
        .p50_ulp = kernel_percentile(results, 50),
        .p99_ulp = kernel_percentile(results, 99),
    };
    for (int bin = ulp_bin(sweep->tolerance[MEASURE_P99_ULP]) + 1; bin < ULP_BINS; bin++) {
        figures.loose_hits += results->ulp_count[bin];
    }
    return figures;
}

struct sweep_figures sweep_figures(const struct sweep *sweep, const struct sweep_step *step,
                                   int kernel) {
    return kernel == THE_FLOOR
               ? step->floor[sweep->faces[0]]
               : sweep_figures_of(sweep, &step->group->kernel[kernel], step->group->rays);
}

double sweep_measure_of(struct sweep_figures figures, enum sweep_measure measure) {
    if (measure == MEASURE_P99_ULP) {
        return figures.p99_ulp;
    }
    return figures.wrong + figures.exact_hits > 0 ? (double)figures.wrong / (double)figures.judged
                                                  : (double)NAN;
}

static void add_severities(struct text *out, struct edges severity) {
    csv_add_optional(out, exp2(severity.lo));
    csv_add_optional(out, exp2(severity.hi));
}

static void add_step(struct text *out, const struct sweep *sweep, const struct sweep_step *step,
                     int kernel) {
    const struct kernel_results *results = &step->group->kernel[kernel];
    table_add_key(out, step->group, results);
    csv_add_word(out, sweep->over);
    add_severities(out, step->severity);
    csv_add_count(out, step->group->rays);
    for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
        csv_add_count(out, results->outcome[outcome]);
    }
    struct sweep_figures own = sweep_figures(sweep, step, kernel);
    csv_add_optional(out, own.p50_ulp);
    csv_add_optional(out, own.p99_ulp);
    csv_add_optional(out, kernel_max_ulp(results));
    struct sweep_figures floor = step->floor[sweep->faces[kernel]];
    csv_add_count(out, floor.rays);
    csv_add_count(out, floor.wrong);
    csv_add_optional(out, floor.p50_ulp);
    csv_add_optional(out, floor.p99_ulp);
    csv_end_row(out);
}

static void add_safe_range(struct text *out, const struct sweep *sweep, int kernel,
                           enum sweep_measure measure) {
    static const char *const end_names[] = {[END_OF_SWEEP] = "not_swept",
                                            [END_BROKEN] = "broken",
                                            [END_UNSURE] = "unsure",
                                            [END_UNTESTED] = "untested"};
    const struct group *group = sweep->step[0].group;
    table_add_key(out, group, &group->kernel[kernel]);
    csv_add_word(out, sweep->over);
    csv_add_word(out, measure == MEASURE_WRONG ? "wrong_share" : "p99_ulp");
    csv_add_number(out, sweep->tolerance[measure]);
    struct safe_range safe = sweep->safe[kernel][measure];
    add_severities(out, safe.severity);
    csv_add_word(out, end_names[safe.below]);
    csv_add_word(out, end_names[safe.above]);
    csv_end_row(out);
}

void sweep_add_to_folder(struct folder *folder, const struct sweep *sweep) {
    struct text *steps = folder_add_file(folder, "sweep.csv");
    text_add(steps, "shape,precision,family,kernel,over,severity_lo,severity_hi,rays,false_hit,"
                    "false_miss,wrong_root,non_finite,p50_ulp,p99_ulp,max_ulp,"
                    "floor_rays,floor_flips,floor_p50_ulp,floor_p99_ulp\n");
    struct text *ranges = folder_add_file(folder, "safe_range.csv");
    text_add(ranges,
             "shape,precision,family,kernel,over,measure,tolerance,safe_lo,safe_hi,below,above\n");
    for (int kernel = 0; kernel < sweep->step[0].group->kernel_count; kernel++) {
        for (int i = 0; i < sweep->step_count; i++) {
            add_step(steps, sweep, &sweep->step[i], kernel);
        }
        for (enum sweep_measure measure = 0; measure < MEASURES; measure++) {
            add_safe_range(ranges, sweep, kernel, measure);
        }
    }
}
