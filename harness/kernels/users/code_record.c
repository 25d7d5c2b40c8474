#include "harness/kernels/users/code_record.h"

#include "reports/base/fail.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static struct facts recorded;
static struct facts hash_of_build; // a build is the code that serves one or more shapes

// A --call is built for each shape and precision, so a name may stand for several builds. Their
// hashes are summed, which takes them in any order.
static void add_hash(const char *key, const char *build, const char *name, const char *hash) {
    const char *before = facts_get(&hash_of_build, build);
    if (before != nullptr && strcmp(before, hash) != 0) {
        fail(STATUS_TROUBLE, "the kernel %s has changed during the run", name);
    }
    if (before == nullptr) {
        const char *so_far = facts_get(&recorded, key);
        uint64_t sum = so_far != nullptr ? strtoull(so_far, nullptr, 16) : 0;
        facts_set(&recorded, key, "%016" PRIx64, sum + XXH3_64bits(hash, strlen(hash)));
        facts_set(&hash_of_build, build, "%s", hash);
    }
}

void code_record_add(const struct load_job *job, const char *name, const char *options,
                     const struct facts *facts) {
    char *build =
        job->request->call != nullptr
            ? string_format("%s %s %s", options, job->shape->name, precision_name(job->precision))
            : string_copy(options);
#pragma omp critical(code_record)
    for (const struct fact *fact = facts->fact; fact < facts->fact + facts->count; fact++) {
        char *key = string_format("%s%s", fact->key, name);
        if (strcmp(fact->key, SOURCE_FACT) == 0) {
            add_hash(key, build, name, fact->value);
        } else {
            facts_set(&recorded, key, "%s", fact->value);
        }
        free(key);
    }
    free(build);
}

const struct facts *code_record_facts(void) {
    return &recorded;
}
