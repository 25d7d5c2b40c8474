#include "harness/kernels/users/user_kernel.h"

#include "harness/kernels/users/call.h"
#include "harness/kernels/users/compiler.h"
#include "harness/kernels/users/driver.h"
#include "harness/kernels/users/glsl_source.h"
#include "harness/kernels/users/source_file.h"
#include "reports/base/fail.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

constexpr int DEFAULT_HANG_SECONDS = 10;

static struct facts loaded;

// A pipeline keeps the same number of batches in flight for all its kernels.
static int depth_for(const struct kernel_choice *choice) {
    for (int i = 0; i < choice->count; i++) {
        if (language_of(choice->request[i].what) == LANGUAGE_GLSL) {
            return DEVICE_DEPTH;
        }
    }
    return PROCESSOR_DEPTH;
}

static void plan_library(struct worker_plan *plan, const struct kernel_request *request) {
    const struct shape *shape = shape_at(plan->layout.shape);
    enum precision precision = plan->layout.precision;
    plan->role = "library";
    if (language_of(request->what) == LANGUAGE_LIBRARY) {
        words_add(&plan->arguments, "%s%s", request->what[0] == '/' ? "" : "./", request->what);
    } else {
        plan->code = compiler_build(request, shape, precision);
        if (plan->code < 0) {
            fail(STATUS_BAD_INPUT, "%s does not compile%s", request->what,
                 request->call != nullptr ? call_describe(shape, precision) : "");
        }
        words_add(&plan->arguments, DESCRIPTOR_PATH, plan->code);
    }
    char *symbol = call_symbol(shape, precision);
    words_add(&plan->arguments, "%s", request->call != nullptr ? CALL_SYMBOL : symbol);
    free(symbol);
}

// False if the file has no function for the shape and precision.
static bool plan_shader(struct worker_plan *plan, const struct kernel_request *request) {
    char *source = glsl_source_wrap(request, plan->layout);
    if (source == nullptr) {
        return false;
    }
    plan->role = "shader";
    plan->code = memory_file_new(source);
    words_add(&plan->arguments, "%d", plan->code);
    words_add(&plan->arguments, "%s", request->what);
    if (request->device != nullptr) {
        words_add(&plan->arguments, "%s", request->device);
    }
    free(source);
    return true;
}

// nullptr if the file has no function for the shape and precision.
static struct program *program_start(const struct kernel_choice *choice,
                                     const struct kernel_request *request, enum shape_id shape,
                                     enum precision precision) {
    struct program *program = allocate(1, sizeof *program);
    program->plan = (struct worker_plan){
        .path = string_copy(request->what),
        .code = -1,
        .layout = {shape, precision, depth_for(choice) * BATCH},
        .hang_seconds = choice->hang_seconds != 0 ? choice->hang_seconds : DEFAULT_HANG_SECONDS,
    };
    source_file_check(request->what);
    if (language_of(request->what) == LANGUAGE_GLSL) {
        program->is_on_device = plan_shader(&program->plan, request);
    } else {
        plan_library(&program->plan, request);
    }
    program->first_worker = program->plan.role != nullptr ? worker_start(&program->plan) : nullptr;
    if (program->first_worker == nullptr) {
        program_free(program);
        return nullptr;
    }
    return program;
}

static void record(const char *kind, const char *name, const char *value) {
    char *key = string_format("%s%s", kind, name);
#pragma omp critical(user_kernel_facts)
    facts_set(&loaded, key, "%s", value);
    free(key);
}

// So that merge can tell when the file changed between shards. A library is left out, since each
// machine may have built its own.
static void record_source(const char *name, const char *path) {
    if (language_of(path) == LANGUAGE_LIBRARY) {
        return;
    }
    char *source = source_file_read(path);
    char *hash = string_format("%016" PRIx64, XXH3_64bits(source, strlen(source)));
    record(SOURCE_FACT, name, hash);
    free(hash);
    free(source);
}

bool user_kernel_load(struct kernel *kernel, const char *name, const struct kernel_choice *choice,
                      const struct kernel_request *request) {
    struct program *program = program_start(choice, request, kernel->shape->id, kernel->precision);
    if (program == nullptr) {
        return false;
    }
    kernel->driver = &user_driver;
    kernel->depth = depth_for(choice);
    kernel->program = program;
    const struct control *control = program->first_worker->control;
    if (control->note[0] != '\0') {
        record(program->is_on_device ? DEVICE_FACT : "compiler:", name, control->note);
    }
    if (!program->is_on_device) {
        record("subnormals:", name, control->flushes_subnormals ? "flushed" : "kept");
    }
    record_source(name, request->what);
    return true;
}

static bool has_function(const struct kernel_choice *choice, const struct kernel_request *request,
                         enum shape_id shape, enum precision precision) {
    if (language_of(request->what) ==
        LANGUAGE_GLSL) { // its text tells, and a driver is slow to start
        char *source = glsl_source_wrap(request, (struct layout){shape, precision, 0});
        bool has_it = source != nullptr;
        free(source);
        return has_it;
    }
    struct program *program = program_start(choice, request, shape, precision);
    if (program == nullptr) {
        return false;
    }
    program_free(program);
    return true;
}

void user_kernel_check(const struct kernel_choice *choice, const struct kernel_request *request,
                       unsigned shapes, unsigned precisions) {
    source_file_check(request->what);
    if (request->call != nullptr) {
        return;
    }
    for (enum shape_id id = 0; id < SHAPES; id++) {
        for (enum precision precision = 0; precision < PRECISIONS; precision++) {
            if ((shapes >> id & precisions >> precision & 1) != 0 &&
                has_function(choice, request, id, precision)) {
                return;
            }
        }
    }
    fail(STATUS_BAD_INPUT, "--kernel: %s has no function %s; %s", request->what,
         call_symbol(shape_at((enum shape_id)__builtin_ctz(shapes)),
                     (enum precision)__builtin_ctz(precisions)),
         language_of(request->what) == LANGUAGE_LIBRARY
             ? "export one with C linkage, or choose the --shape and --precision that it has"
             : "say how to call its own with --call, such as 'hit = f(o, d, c, r, t)'");
}

const struct facts *user_kernel_facts(void) {
    return &loaded;
}
