#include "harness/kernels/users/library/library.h"

#include "harness/kernels/users/common/driver.h"
#include "harness/kernels/users/common/source_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char worker_role[] = "library";

bool library_load(const struct load_job *job, int library, struct kernel *kernel,
                  struct facts *facts) {
    const struct kernel_request *request = job->request;
    struct worker_plan plan = driver_plan(job, worker_role);
    if (library >= 0) {
        plan.code = memory_file_share(library);
        words_add(&plan.arguments, DESCRIPTOR_PATH, plan.code);
    } else {
        // From the root, since the library may change the working directory as it loads.
        char *here = request->what[0] == '/' ? string_copy("") : getcwd(nullptr, 0);
        words_add(&plan.arguments, "%s/%s", here != nullptr ? here : ".", request->what);
        free(here);
    }
    char *symbol = call_symbol(job->shape, job->precision);
    words_add(&plan.arguments, "%s", request->call != nullptr ? CALL_SYMBOL : symbol);
    free(symbol);
    const struct worker_state *state = driver_attach(kernel, plan);
    if (state == nullptr) {
        return false;
    }
    if (state->message[0] != '\0') {
        facts_set(facts, COMPILER_FACT, "%s", state->message);
    }
    facts_set(facts, SOURCE_FACT, "%016" PRIx64, state->code.hash);
    facts_set(facts, SUBNORMALS_FACT, "%s", state->flushes_subnormals ? "flushed" : "kept");
    return true;
}

static bool load(const struct load_job *job, struct kernel *kernel, struct facts *facts) {
    source_file_check(job->request->what);
    return library_load(job, -1, kernel, facts);
}

const struct way library_way = {
    .endings = ".so",
    .depth = PROCESSOR_DEPTH,
    .default_name = source_file_stem,
    .load = load,
    .roles = {{worker_role, library_worker_main}},
};
