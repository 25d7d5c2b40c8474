#include "harness/analyses/run/run_record.h"

#include "version.h"

#include <inttypes.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

static void add_processor(struct facts *facts) {
    struct utsname system;
    uname(&system);
    facts_set(facts, "system", "%s %s", system.sysname, system.machine);
    FILE *file = fopen("/proc/cpuinfo", "re");
    char line[256];
    char model[sizeof line] = "";
    while (file != nullptr && model[0] == '\0' && fgets(line, sizeof line, file) != nullptr) {
        sscanf(line, "model name : %255[^\n]", model);
    }
    if (file != nullptr) {
        fclose(file);
    }
    facts_set(facts, "cpu", "%s", model[0] != '\0' ? model : system.machine);
}

static void add_oracle(struct facts *facts, const struct run_record *record) {
    const struct oracle_counts *counts = record->counts;
    double rays = counts->rays > 0 ? (double)counts->rays : 1;
    facts_set(facts, "oracle", "%s", record->engine->pipeline.oracle.mpfr_only ? "mpfr" : "auto");
    facts_set(facts, "rays_judged", "%" PRIu64, counts->rays);
    facts_set(facts, "careful_share", "%.3g", (double)counts->careful / rays);
    facts_set(facts, "mpfr_share", "%.3g", (double)counts->mpfr / rays);
    facts_set(facts, "rays_audited", "%" PRIu64, counts->audited);
}

struct facts run_record_facts(const struct run_record *record) {
    struct facts facts = {};
    facts_set(&facts, "format", "%d", FORMAT_VERSION);
    facts_set(&facts, "kind", "%s", record->kind);
    facts_set(&facts, "version", RAYULP_VERSION);
    facts_set(&facts, "command", "%s", record->command_line);
    facts_set(&facts, "seed", "%" PRIu64, record->seed);
    facts_set(&facts, "shard", "%" PRIu64 "/%" PRIu64, record->shard.index, record->shard.count);
    facts_set(&facts, "threads", "%d", record->engine->threads);
    facts_set(&facts, "vector", "%s", vector_set_name(record->engine->pipeline.vector_set));
    facts_set(&facts, "compiler", RAYULP_COMPILER);
    facts_set(&facts, "mpfr", "%s", mpfr_get_version());
    add_processor(&facts);
    const struct facts *kernels = record->kernels;
    for (int i = 0; kernels != nullptr && i < kernels->count; i++) {
        facts_set(&facts, kernels->fact[i].key, "%s", kernels->fact[i].value);
    }

    char stamp[32];
    time_t now = time(nullptr);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    facts_set(&facts, "finished", "%s", stamp);
    facts_set(&facts, "seconds", "%.3f", record->seconds);
    if (record->counts != nullptr) {
        add_oracle(&facts, record);
    }
    return facts;
}
