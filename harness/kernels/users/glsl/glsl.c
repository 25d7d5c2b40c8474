#include "harness/kernels/users/glsl/glsl.h"

#include "harness/kernels/users/common/driver.h"
#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/glsl/children.h"
#include "harness/kernels/users/glsl/wrapper.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char worker_role[] = "shader";
static const char list_role[] = "devices";

static void complete(struct kernel_request *request, const struct kernel_choice *choice) {
    request->device = request->device != nullptr ? request->device : choice->device;
}

static struct wrapped_shader source_for(const struct load_job *job) {
    return glsl_wrap(job->request, (struct buffer_layout){job->shape->id, job->precision, 0});
}

static bool load(const struct load_job *job, struct kernel *kernel, struct facts *facts) {
    const struct kernel_request *request = job->request;
    struct wrapped_shader shader = source_for(job);
    if (shader.text == nullptr) {
        return false;
    }
    struct worker_plan plan = driver_plan(job, worker_role);
    plan.is_shared = true;
    plan.code = memory_file_new(shader.text);
    free(shader.text);
    words_add(&plan.arguments, "%d", plan.code);
    words_add(&plan.arguments, "%d", shader.es_version);
    words_add(&plan.arguments, "%s", request->device != nullptr ? request->device : "1");
    for (int i = 0; i < request->uniform_count; i++) {
        words_add(&plan.arguments, "%s", request->uniform[i]);
    }
    facts_set(facts, DEVICE_FACT, "%s", driver_attach(kernel, plan)->message);
    facts_set(facts, SOURCE_FACT, "%016" PRIx64, shader.hash);
    return true;
}

// The text tells, and a graphics driver is slow to start.
static bool has_function(const struct load_job *job) {
    char *source = source_for(job).text;
    bool has_it = source != nullptr;
    free(source);
    return has_it;
}

static void list_devices(void) {
    puts("\nDevices (--device) for GLSL kernels:");
    struct text lines = {};
    bool has_worked =
        child_read_output(child_start(list_role, &(struct words){}, (int[]){-1}), &lines);
    fputs(has_worked ? text_string(&lines) : "  none: a graphics driver crashed\n", stdout);
    text_free(&lines);
}

const struct way glsl_way = {
    .endings = ".glsl",
    .other_endings = ".frag .comp .hlsl",
    .takes = WAY_CALL | WAY_CFLAGS | WAY_DEVICE | WAY_UNIFORM,
    .depth = DEVICE_DEPTH,
    .default_name = source_file_stem,
    .complete = complete,
    .load = load,
    .has_function = has_function,
    .list = list_devices,
    .roles = {{worker_role, shader_worker_main}, {list_role, device_list_main}},
};
