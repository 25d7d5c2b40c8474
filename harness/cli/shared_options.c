#include "harness/cli/shared_options.h"

#include "harness/cli/kernel_options.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <strings.h>

static const char *shape_name_at(int id) {
    return shape_at((enum shape_id)id)->name;
}

static const char *precision_name_at(int id) {
    return precision_name((enum precision)id);
}

static const char *family_name_at(int id) {
    return family_at((enum family_id)id)->name;
}

static const char *vector_set_name_at(int id) {
    return vector_set_name((enum vector_set)id);
}

struct names {
    const char *option;
    int count;
    const char *(*at)(int id);
};

static int find_name(struct names names, const char *name) {
    struct text known = {};
    for (int id = 0; id < names.count; id++) {
        if (strcasecmp(name, names.at(id)) == 0) {
            text_free(&known);
            return id;
        }
        text_add_format(&known, "%s%s", id > 0 ? ", " : "", names.at(id));
    }
    fail(STATUS_BAD_INPUT, "%s: unknown name '%s'; expected one of %s", names.option, name,
         known.bytes);
}

// A comma list, or "all".
static unsigned find_names(struct names names, const char *list) {
    if (strcasecmp(list, "all") == 0) {
        return (1U << names.count) - 1;
    }
    unsigned found = 0;
    char *copy = string_copy(list);
    for (char *rest = copy, *name; (name = strsep(&rest, ",")) != nullptr;) {
        found |= 1U << find_name(names, name + strspn(name, " "));
    }
    free(copy);
    return found;
}

static void apply_shape(struct options *options, const char *value) {
    options->shapes |= find_names((struct names){"--shape", SHAPES, shape_name_at}, value);
}

static void apply_precision(struct options *options, const char *value) {
    options->precisions |=
        find_names((struct names){"--precision", PRECISIONS, precision_name_at}, value);
}

static void apply_family(struct options *options, const char *value) {
    options->families |= find_names((struct names){"--family", FAMILIES, family_name_at}, value);
    options->has_all_families |= strcasecmp(value, "all") == 0;
}

static void apply_rays(struct options *options, const char *value) {
    options->rays = count_of_option("--rays", value, 1, MAX_RAYS);
}

static void apply_seed(struct options *options, const char *value) {
    options->seed = count_of_option("--seed", value, 0, UINT64_MAX);
    options->is_seed_named = true;
}

static void apply_t_min(struct options *options, const char *value) {
    options->t_min = value;
}

static void apply_t_max(struct options *options, const char *value) {
    options->t_max = value;
}

static void apply_oracle(struct options *options, const char *value) {
    options->engine.pipeline.oracle.mpfr_only = strcmp(value, "mpfr") == 0;
    if (!options->engine.pipeline.oracle.mpfr_only && strcmp(value, "auto") != 0) {
        fail(STATUS_BAD_INPUT, "--oracle: unknown name '%s'; expected auto or mpfr", value);
    }
}

static void apply_audit(struct options *options, const char *value) {
    options->engine.pipeline.oracle.audit_interval =
        count_of_option("--audit", value, 1, DEFAULT_AUDIT_INTERVAL);
}

static void apply_threads(struct options *options, const char *value) {
    options->engine.threads = (int)count_of_option("--threads", value, 1, MAX_THREADS);
}

static void apply_vector(struct options *options, const char *value) {
    enum vector_set set = (enum vector_set)find_name(
        (struct names){"--vector", VECTOR_SETS, vector_set_name_at}, value);
    if (!vector_set_runs_here(set)) {
        fail(STATUS_BAD_INPUT, "--vector: this processor cannot run %s; the widest it can is %s",
             value, vector_set_name(vector_set_widest()));
    }
    struct pipeline_settings settings = pipeline_default_settings(set);
    settings.oracle.mpfr_only = options->engine.pipeline.oracle.mpfr_only;
    settings.oracle.audit_interval = options->engine.pipeline.oracle.audit_interval;
    settings.observer = options->engine.pipeline.observer;
    options->engine.pipeline = settings;
    options->kernels.vector_set = set;
}

static void apply_shard(struct options *options, const char *value) {
    const char *slash = strchr(value, '/');
    if (slash == nullptr) {
        fail(STATUS_BAD_INPUT, "--shard: '%s' is not a shard; expected I/N, such as 1/4", value);
    }
    char *index = string_format("%.*s", (int)(slash - value), value);
    options->shard.count = count_of_option("--shard", slash + 1, 1, MAX_SHARDS);
    options->shard.index = count_of_option("--shard", index, 1, options->shard.count);
    free(index);
}

static void apply_out(struct options *options, const char *value) {
    options->out = value;
}

static void apply_force(struct options *options, const char *) {
    options->force = true;
}

const struct shared_option_row shared_options[] = {
    {TAKES_SHAPE,
     {"shape", "NAME",
      "the shape, or a comma list or all where several make sense (default sphere, unless said "
      "above)"},
     apply_shape},
    {TAKES_PRECISION,
     {"precision", "NAME", "f32 or f64, or likewise a list (default f32, unless said above)"},
     apply_precision},
    {TAKES_FAMILY, {"family", "NAME", "the family of rays, or likewise a list"}, apply_family},
    {TAKES_KERNEL,
     {"kernel", "LIST",
      "the kernels to judge: names, all, or your own .c, .cpp, .glsl or .so files; may be "
      "repeated"},
     kernel_option_kernel},
    {TAKES_KERNEL,
     {"program", "COMMAND",
      "stands for a --kernel in any language: it reads rows of CSV, prints t or miss for each, and "
      "flushes at an empty line"},
     kernel_option_program},
    {TAKES_KERNEL,
     {"contract", "TERMS",
      "what the last --kernel means by a hit, and what it is promised: " CONTRACT_TERMS},
     kernel_option_contract},
    {TAKES_KERNEL, {"name", "NAME", "what to call the last --kernel"}, kernel_option_name},
    {TAKES_KERNEL,
     {"call", "CODE",
      "statements that call the last --kernel's file, to set hit and t from o, d, the shape's "
      "groups, t_min and t_max"},
     kernel_option_call},
    {TAKES_KERNEL,
     {"cflags", "FLAGS", "the compiler flags for that file, which follow -O2"},
     kernel_option_cflags},
    {TAKES_KERNEL,
     {"compiler", "COMMAND", "its compiler (default: $CC or cc, $CXX or c++)"},
     kernel_option_compiler},
    {TAKES_KERNEL,
     {"device", "NAME",
      "where GLSL runs: a number or part of a name from 'rayulp list' (default: a GPU, else "
      "llvmpipe)"},
     kernel_option_device},
    {TAKES_KERNEL,
     {"uniform", "NAME=X",
      "sets a uniform of the last --kernel's shader, such as uFar=100 or uEye=0,1,5; may be "
      "repeated"},
     kernel_option_uniform},
    {TAKES_KERNEL,
     {"hang-after", "N", "how many seconds your code may take over one ray (default 10)"},
     kernel_option_hang_after},
    {TAKES_RAYS, {"rays", "N", "how many rays; 1e9 is accepted"}, apply_rays},
    {TAKES_SEED, {"seed", "N", "which rays (default 1)"}, apply_seed},
    {TAKES_INTERVAL, {"t-min", "T", "hits lie above this t (default 0)"}, apply_t_min},
    {TAKES_INTERVAL, {"t-max", "T", "hits lie below this t (default inf)"}, apply_t_max},
    {TAKES_ORACLE,
     {"oracle", "NAME", "auto (default), or mpfr for every ray; the results are the same"},
     apply_oracle},
    {TAKES_ORACLE,
     {"audit", "N", "check one ray in N against MPFR (default 8192; 1 checks all)"},
     apply_audit},
    {TAKES_THREADS,
     {"threads", "N", "how many threads (default: one for each core)"},
     apply_threads},
    {TAKES_THREADS,
     {"vector", "NAME", "generic, avx2 or avx512 (default: the widest that runs here)"},
     apply_vector},
    {TAKES_SHARD, {"shard", "I/N", "do only part I of N, from 1"}, apply_shard},
    {TAKES_OUT, {"out", "DIR", "the folder to write, unless said above"}, apply_out},
    {TAKES_OUT, {"force", nullptr, "replace an earlier run's files in that folder"}, apply_force},
    {},
};
