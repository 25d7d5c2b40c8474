#include "harness/engine/crew.h"

#include "reports/base/fail.h"

#include <omp.h>
#include <stdlib.h>

struct crew *crew_new(const struct engine_settings *settings, struct lineup *lineup) {
    struct crew *crew =
        allocate(1, sizeof *crew + (size_t)settings->threads * sizeof(struct pipeline *));
    crew->settings = *settings;
    crew->lineup = lineup;
    return crew;
}

void crew_free(struct crew *crew, struct oracle_counts *counts) {
    for (int thread = 0; thread < crew->settings.threads; thread++) {
        struct pipeline *pipeline = crew->pipeline[thread];
        if (pipeline == nullptr) {
            continue;
        }
        if (counts != nullptr) {
            struct oracle_counts its = pipeline_counts(pipeline);
            counts->rays += its.rays;
            counts->careful += its.careful;
            counts->mpfr += its.mpfr;
            counts->audited += its.audited;
        }
        pipeline_free(pipeline);
    }
    lineup_free(crew->lineup);
    free(crew);
}

struct pipeline *crew_pipeline(struct crew *crew) {
    struct pipeline **own = &crew->pipeline[omp_get_thread_num()];
    if (*own == nullptr) {
        *own = pipeline_new(&crew->settings.pipeline, crew->lineup);
    }
    return *own;
}

int threads_for(const struct engine_settings *settings, uint64_t pieces) {
    return pieces >= (uint64_t)settings->threads ? settings->threads : pieces > 0 ? (int)pieces : 1;
}
