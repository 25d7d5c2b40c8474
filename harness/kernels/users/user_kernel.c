#include "harness/kernels/users/user_kernel.h"

#include "harness/kernels/users/code_record.h"
#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/ways.h"
#include "reports/base/fail.h"

constexpr int DEFAULT_HANG_SECONDS = 10;

static struct load_job job_for(const struct kernel_choice *choice,
                               const struct kernel_request *request, const struct shape *shape,
                               enum precision precision) {
    struct load_job job = {request, shape, precision, 1,
                           choice->hang_seconds != 0 ? choice->hang_seconds : DEFAULT_HANG_SECONDS};
    for (int i = 0; i < choice->count; i++) {
        const struct way *way = way_of(&choice->request[i]);
        job.depth = way != nullptr && way->depth > job.depth ? way->depth : job.depth;
    }
    return job;
}

bool user_kernel_load(struct kernel *kernel, const char *name, const struct kernel_choice *choice,
                      const struct kernel_request *request) {
    struct load_job job = job_for(choice, request, kernel->shape, kernel->precision);
    struct facts facts = {};
    kernel->depth = job.depth;
    bool has_function = way_of(request)->load(&job, kernel, &facts);
    if (has_function) {
        code_record_add(&job, name, kernel->options, &facts);
    }
    facts_free(&facts);
    return has_function;
}

static bool has_function(const struct way *way, struct load_job job) {
    if (way->has_function != nullptr) {
        return way->has_function(&job);
    }
    struct kernel kernel = {.shape = job.shape, .precision = job.precision};
    struct facts facts = {};
    bool has_it = way->load(&job, &kernel, &facts);
    if (has_it) {
        kernel_release(&kernel);
    }
    facts_free(&facts);
    return has_it;
}

void user_kernel_check(const struct kernel_choice *choice, const struct kernel_request *request,
                       unsigned shapes, unsigned precisions) {
    const struct way *way = way_of(request);
    if (way->endings != nullptr) {
        source_file_check(request->what);
    }
    if (request->call != nullptr) {
        return;
    }
    struct kernel_request complete = *request;
    if (way->complete != nullptr) {
        way->complete(&complete, choice);
    }
    for (enum shape_id id = 0; id < SHAPES; id++) {
        for (enum precision precision = 0; precision < PRECISIONS; precision++) {
            if ((shapes >> id & precisions >> precision & 1) != 0 &&
                has_function(way, job_for(choice, &complete, shape_at(id), precision))) {
                return;
            }
        }
    }
    fail(STATUS_BAD_INPUT, "--kernel: %s has no function %s; %s", request->what,
         call_symbol(shape_at((enum shape_id)__builtin_ctz(shapes)),
                     (enum precision)__builtin_ctz(precisions)),
         (way->takes & WAY_CALL) == 0
             ? "export one with C linkage, or choose the --shape and --precision that it has"
             : "say how to call its own with --call, such as 'hit = f(o, d, c, r, t)'");
}
