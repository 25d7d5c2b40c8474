// The truth of the caller's own cases, and verdicts on answers that the caller already has.
#include "harness/library/names.h"
#include "harness/library/numbers.h"
#include "reference/memory.h"

#include <stdlib.h>

struct request {
    enum precision precision;
    const char *shape, *contract;
    size_t count;
    const void *cases;
    bool has_answers;
    const int *hit;
    const void *t;
    void *out; // verdicts if it has answers, and otherwise truths
};

struct walk {
    const struct request *request;
    struct lineup lineup;
    struct answer answer[BATCH];
    size_t done; // only one batch is in flight
};

static bool is_sound(struct call *call, const struct request *request) {
    const char *missing = request->count == 0         ? nullptr
                          : request->cases == nullptr ? "cases"
                          : request->out == nullptr ? (request->has_answers ? "verdicts" : "truths")
                          : !request->has_answers   ? nullptr
                          : request->hit == nullptr ? "hit"
                          : request->t == nullptr   ? "t"
                                                    : nullptr;
    if (missing != nullptr) {
        return call_refuse(call, RAYULP_BAD_ARGUMENT, "%s is NULL", missing);
    }
    for (size_t i = 0; i < request->count; i++) {
        double t_min =
            number_at(request->cases, request->precision, i * CASE_NUMBERS + COLUMN_T_MIN);
        double t_max =
            number_at(request->cases, request->precision, i * CASE_NUMBERS + COLUMN_T_MAX);
        if (!(t_min <= t_max)) {
            return call_refuse(call, RAYULP_BAD_ARGUMENT,
                               "cases[%zu]: expected t_min <= t_max, not %g and %g", i, t_min,
                               t_max);
        }
    }
    return true;
}

static void fill(void *context, struct batch *batch) {
    struct walk *walk = context;
    const struct request *request = walk->request;
    struct ray_case one = {.shape = walk->lineup.shape, .precision = request->precision};
    for (size_t row = 0, i = walk->done; row < BATCH && i < request->count; row++, i++) {
        for (size_t column = 0; column < (size_t)shape_case_columns(one.shape); column++) {
            one.value[column] = number_at(request->cases, one.precision, i * CASE_NUMBERS + column);
        }
        cases_append(&batch->cases, &one, i + 1);
        bool is_hit = request->has_answers && request->hit[i] != 0;
        walk->answer[row] =
            (struct answer){is_hit, is_hit ? number_at(request->t, one.precision, i) : 0};
        batch->given[row] = &walk->answer[row];
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct walk *walk = context;
    const struct verdicts *verdicts = judged->kernel;
    for (int row = 0; row < judged->cases->count; row++, walk->done++) {
        rayulp_truth truth = {
            (rayulp_truth_kind)truth_of(&judged->crossings, verdicts->truths, row),
            verdicts->truths->t[row], judged->crossings.margin[row]};
        if (walk->request->has_answers) {
            ((rayulp_verdict *)walk->request->out)[walk->done] = (rayulp_verdict){
                (rayulp_outcome)verdict_outcome(verdicts, row), verdict_ulp(verdicts, row), truth};
        } else {
            ((rayulp_truth *)walk->request->out)[walk->done] = truth;
        }
    }
}

static void judge_cases(struct call *call, const void *arguments) {
    const struct request *request = arguments;
    struct kernel kernel = {.shape = named_shape(call, request->shape),
                            .precision = request->precision,
                            .driver = &result_column_driver,
                            .depth = 1};
    if (kernel.shape == nullptr || !named_contract(call, request->contract, &kernel.contract) ||
        !is_sound(call, request)) {
        return;
    }
    struct walk *walk = allocate(1, sizeof *walk);
    walk->request = request;
    walk->lineup = (struct lineup){kernel.shape, kernel.precision, 1, {kernel}};
    struct pipeline_settings settings = call_pipeline_settings();
    struct pipeline *pipeline = pipeline_new(&settings, &walk->lineup);
    pipeline_stream(pipeline, (struct stream){fill, take, walk});
    pipeline_free(pipeline);
    free(walk);
}

rayulp_status rayulp_truth_f32(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f32 *cases, rayulp_truth *truths,
                               rayulp_error *error) {
    struct request request = {PRECISION_F32, shape,   contract, count, cases,
                              false,         nullptr, nullptr,  truths};
    return call_run(judge_cases, &request, error);
}

rayulp_status rayulp_truth_f64(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f64 *cases, rayulp_truth *truths,
                               rayulp_error *error) {
    struct request request = {PRECISION_F64, shape,   contract, count, cases,
                              false,         nullptr, nullptr,  truths};
    return call_run(judge_cases, &request, error);
}

rayulp_status rayulp_judge_f32(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f32 *cases, const int *hit, const float *t,
                               rayulp_verdict *verdicts, rayulp_error *error) {
    struct request request = {PRECISION_F32, shape, contract, count, cases, true, hit, t, verdicts};
    return call_run(judge_cases, &request, error);
}

rayulp_status rayulp_judge_f64(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f64 *cases, const int *hit, const double *t,
                               rayulp_verdict *verdicts, rayulp_error *error) {
    struct request request = {PRECISION_F64, shape, contract, count, cases, true, hit, t, verdicts};
    return call_run(judge_cases, &request, error);
}
