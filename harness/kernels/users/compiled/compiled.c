#include "harness/kernels/users/compiled/compiled.h"

#include "harness/kernels/users/common/driver.h"
#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/compiled/compiler.h"
#include "harness/kernels/users/library/library.h"
#include "reports/base/fail.h"

static void complete(struct kernel_request *request, const struct kernel_choice *) {
    request->compiler = compiler_chosen(request);
}

static bool load(const struct load_job *job, struct kernel *kernel, struct facts *facts) {
    const struct kernel_request *request = job->request;
    int library = compiler_build(request, job->shape, job->precision);
    if (library < 0) {
        fail(STATUS_BAD_INPUT, "%s does not compile%s%s", request->what,
             request->compiler == nullptr && compiler_decides_language(request)
                 ? " as C (for C++, add --compiler c++)"
                 : "",
             request->call != nullptr ? call_describe(job->shape, job->precision) : "");
    }
    return library_load(job, library, kernel, facts);
}

const struct way compiled_way = {
    .endings = ".c .cpp",
    .other_endings = ".h .cc .cxx .hpp .hh .hxx .cu .cuh .metal",
    .takes = WAY_CALL | WAY_CFLAGS | WAY_COMPILER,
    .depth = PROCESSOR_DEPTH,
    .default_name = source_file_stem,
    .complete = complete,
    .load = load,
    .roles = {{COMPILER_ROLE, compiler_main}},
};
