// The whole of `run` on one thread, against the plain MPFR loop on the same rays. The two take
// turns, and each keeps its best processor time, so that a busy machine spoils the ratio little.
//
// Usage: pipeline headline | all [SHAPE [PRECISION [FAMILY]]] | kernel FILE CALL | program COMMAND
#include "harness/engine/family_run.h"
#include "harness/kernels/users/program/program.h"
#include "harness/kernels/users/ways.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"
#include "tests/benchmarks/baseline.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

constexpr int BASELINE_RAYS = 8 * BATCH;
constexpr int ROUNDS = 5;

struct job {
    const struct shape *shape;
    enum precision precision;
    const char *const *kernels; // ends with nullptr
    const char *call;           // for a user's kernel
    bool mpfr_only;
    int threads;
    uint64_t rays;
    const char *option; // that names the kernel, if not --kernel
};

// In nanoseconds a ray.
struct timing {
    double baseline, ours, ours_by_clock;
};

// Of all threads, and of the workers that have ended.
static double processor_seconds(void) {
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage used;
        getrusage(i == 0 ? RUSAGE_SELF : RUSAGE_CHILDREN, &used);
        sum += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    }
    return sum;
}

static bool is_checked(const struct generator *generator) {
    enum family_id family = generator->family->id;
    return family == FAMILY_typical || family == FAMILY_grazing || family == FAMILY_far;
}

// Also checks the baseline's roots, so that it cannot be fast by being wrong.
static double time_baseline(const struct generator *generator, struct pool *pool) {
    static struct ray_case one[BASELINE_RAYS];
    static double t[BASELINE_RAYS];
    static struct cases cases;
    for (int first = 0; first < BASELINE_RAYS; first += BATCH) {
        generator_fill(generator, 1 + (uint64_t)first, BATCH, &cases);
        for (int row = 0; row < BATCH; row++) {
            one[first + row] = cases_get(&cases, row);
        }
    }
    double start = processor_seconds();
    baseline_solve(one, BASELINE_RAYS, t);
    double seconds = processor_seconds() - start;

    // Some shapes' naive kernels see only front faces. The last kernel sees both.
    const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), &cases);
    const struct verdicts *verdicts = &judged->kernel[judged->kernel_count - 1];
    for (int row = 0; row < BATCH && is_checked(generator); row++) {
        double found = t[BASELINE_RAYS - BATCH + row];
        if (found != verdicts->truths->t[row] &&
            !(isnan(found) && isnan(verdicts->truths->t[row]))) {
            fail(STATUS_CHECK_FAILED, "the baseline is wrong for a %s", generator->shape->name);
        }
    }
    return 1e9 * seconds / BASELINE_RAYS;
}

static struct pool *pool_of(struct job job) {
    struct kernel_choice choice = {.vector_set = vector_set_widest()};
    for (; job.kernels[choice.count] != nullptr; choice.count++) {
        choice.request[choice.count] = (struct kernel_request){
            .what = (char *)job.kernels[choice.count], .option = job.option, .call = job.call};
    }
    struct engine_settings settings = {pipeline_default_settings(choice.vector_set), job.threads};
    settings.pipeline.oracle.mpfr_only = job.mpfr_only;
    return pool_new(&settings, lineup_of_all(&choice, job.shape, job.precision));
}

// From making the kernels to freeing them. The baseline is left at zero.
static struct timing time_run(struct job job, const struct generator *generator, uint64_t rays) {
    struct timing start = {0, processor_seconds(), seconds_now()};
    struct pool *pool = pool_of(job);
    group_free(family_run(pool, generator, (struct ray_range){1, rays}));
    pool_free(pool, nullptr);
    return (struct timing){0, 1e9 * (processor_seconds() - start.ours) / (double)job.rays,
                           1e9 * (seconds_now() - start.ours_by_clock) / (double)job.rays};
}

static struct timing time_family(struct job job, enum family_id family) {
    struct pool *pool = pool_of(job);
    struct timing best = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    double compiling = job.call != nullptr ? HUGE_VAL : 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        struct generator generator = generator_of(job.shape, job.precision, family_at(family),
                                                  1000 + round, vector_set_widest());
        best.baseline = fmin(best.baseline, time_baseline(&generator, pool));
        struct timing timing = time_run(job, &generator, job.rays);
        best.ours = fmin(best.ours, timing.ours);
        best.ours_by_clock = fmin(best.ours_by_clock, timing.ours_by_clock);
        compiling = fmin(compiling, time_run(job, &generator, 1).ours);
    }
    pool_free(pool, nullptr);
    best.ours -= compiling;
    return best;
}

// The mean for f32 spheres over four families.
static struct timing time_spheres(struct job job) {
    static const enum family_id families[] = {FAMILY_grazing, FAMILY_far, FAMILY_inside,
                                              FAMILY_surface};
    job.shape = shape_at(SHAPE_sphere);
    job.rays = job.mpfr_only ? 10000 : job.option != nullptr ? 200000 : 2000000;
    struct timing mean = {};
    for (int i = 0; i < COUNT_OF(families); i++) {
        struct timing timing = time_family(job, families[i]);
        mean.baseline += timing.baseline / COUNT_OF(families);
        mean.ours += timing.ours / COUNT_OF(families);
        mean.ours_by_clock += timing.ours_by_clock / COUNT_OF(families);
    }
    return mean;
}

static void print_against_baseline(const char *what, struct timing timing) {
    printf("%-14s %7.1f ns a ray, %.3g times the baseline's %.0f ns\n", what, timing.ours,
           timing.baseline / timing.ours, timing.baseline);
}

static void print_headline(void) {
    static const char *const kernels[] = {
        "naive", "stable", "stable-unordered", "perpendicular", "gems", "wide", nullptr};
    printf("f32 spheres, four families, six kernels, %s\n", vector_set_name(vector_set_widest()));
    struct timing one = time_spheres((struct job){.kernels = kernels, .threads = 1});
    print_against_baseline("one thread", one);
    struct timing two = time_spheres((struct job){.kernels = kernels, .threads = 2});
    printf("%-14s %7.1f ns a ray, %.2f times one\n", "two threads", two.ours_by_clock,
           one.ours_by_clock / two.ours_by_clock);
    print_against_baseline(
        "--oracle mpfr",
        time_spheres((struct job){.kernels = kernels, .mpfr_only = true, .threads = 1}));
}

static bool is_chosen(int count, char **words, int place, const char *name) {
    return place >= count || strcmp(words[place], "all") == 0 || strcmp(words[place], name) == 0;
}

static void print_all(int count, char **words) {
    static const char *const kernels[] = {"naive", "stable", nullptr};
    printf("Times the baseline, with kernels naive and stable, %s\n\n%-19s",
           vector_set_name(vector_set_widest()), "");
    for (enum family_id family = 0; family < FAMILIES; family++) {
        printf(" %6.6s", family_at(family)->name);
    }
    for (int i = 0; i < CASE_KINDS; i++) {
        struct job job = {shape_at((enum shape_id)(i % SHAPES)),
                          (enum precision)(i / SHAPES),
                          kernels,
                          nullptr,
                          false,
                          1,
                          200000,
                          nullptr};
        if (!is_chosen(count, words, 0, job.shape->name) ||
            !is_chosen(count, words, 1, precision_name(job.precision))) {
            continue;
        }
        printf("\n%s %-15s", precision_name(job.precision), job.shape->name);
        for (enum family_id family = 0; family < FAMILIES; family++) {
            if (family_suits(family_at(family), job.shape) &&
                is_chosen(count, words, 2, family_at(family)->name)) {
                struct timing timing = time_family(job, family);
                printf(" %6.1f", timing.baseline / timing.ours);
            } else {
                printf(" %6s", "-");
            }
        }
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], CHILD_FLAG) == 0) {
        child_main(argv + 2);
    } else if (argc == 4 && strcmp(argv[1], "kernel") == 0) {
        const char *const kernels[] = {argv[2], nullptr};
        print_against_baseline(
            basename(argv[2]),
            time_spheres((struct job){.kernels = kernels, .call = argv[3], .threads = 1}));
    } else if (argc == 3 && strcmp(argv[1], "program") == 0) {
        const char *const kernels[] = {argv[2], nullptr};
        print_against_baseline(
            basename(argv[2]),
            time_spheres((struct job){.kernels = kernels, .option = PROGRAM_OPTION, .threads = 1}));
    } else if (argc == 2 && strcmp(argv[1], "headline") == 0) {
        print_headline();
    } else if (argc >= 2 && strcmp(argv[1], "all") == 0) {
        print_all(argc - 2, argv + 2);
    } else {
        fail(STATUS_BAD_INPUT,
             "expected headline, all [SHAPE [PRECISION [FAMILY]]], kernel FILE CALL or "
             "program COMMAND");
    }
    return STATUS_DONE;
}
