// The counts that a run's tables are made from. Adding them up gives the same in any order, which
// is why threads and shards change nothing.
#pragma once

#include "reference/cases.h"
#include "reference/outcome.h"
#include "reference/promises.h"
#include "reports/run/bins.h"
#include "reports/run/withheld.h"

constexpr int MAX_KERNELS = 64;
constexpr int WORST_KEPT = 5;

struct worst_case {
    uint64_t ray;
    double t, t_exact, ulp, margin; // NaN where it does not apply
    double value[MAX_COLUMNS];
};

// Worst first.
struct worst_list {
    int count;
    struct worst_case kept[WORST_KEPT];
};

struct kernel_results {
    char *name;
    char *options; // that choose this kernel on a command line; "" if none can
    struct contract contract;
    uint64_t outcome[OUTCOMES];
    uint64_t withheld[PROMISES]; // of the unjudged. No table holds these
    uint64_t ulp_count[ULP_BINS];
    uint64_t false_hits[MARGIN_BANDS], false_misses[MARGIN_BANDS];
    uint64_t disagree[MAX_KERNELS]; // with each kernel of the group
    struct worst_list worst[OUTCOMES];
};

// One shape, precision and family.
struct group {
    const struct shape *shape;
    enum precision precision;
    char *family;
    char *sample;
    uint64_t rays;
    uint64_t band_rays[MARGIN_BANDS];
    int kernel_count;
    struct kernel_results kernel[];
};

// All zero is empty.
struct results {
    int count;
    struct group **group;
    struct withheld_notes withheld;
};

// The strings are copied. Each kernel must then be named.
struct group *group_new(const struct shape *shape, enum precision precision, const char *family,
                        const char *sample, int kernel_count);
void group_name_kernel(struct group *group, int kernel, const char *name, const char *options);
void group_free(struct group *group);

// -1 if it has none of this name.
int group_find_kernel(const struct group *group, const char *name);

// Adds the counts of a group that has the same kernels.
void group_add(struct group *sum, const struct group *part);

// What ranks a case among the worst: its ulp error for a hit, else its distance from the
// silhouette.
static inline double worst_badness(enum outcome outcome, double ulp, double margin) {
    if (outcome == OUTCOME_TRUE_HIT || outcome == OUTCOME_WRONG_ROOT) {
        return ulp;
    }
    return isnan(margin) ? 0 : fabs(margin);
}

// The badness that a case from a later ray must exceed to be kept.
double worst_threshold(const struct worst_list *list, enum outcome outcome);

void worst_offer(struct worst_list *list, enum outcome outcome, const struct worst_case *offered);

struct ray_case worst_ray_case(const struct group *group, const struct worst_case *worst);

// The distance from the true hit, over the largest of the shape's radius and the coordinates of its
// centre and the ray's origin. It stands in for the error in ulps where t* is 0. NaN where it is
// not, and for a scene with no size.
double worst_error_by_scene(const struct group *group, const struct worst_case *worst);

// False hits, false misses, wrong roots and non-finite hits.
uint64_t kernel_failures(const struct kernel_results *kernel);

// Whether its contract can withhold a ray, or leave one open.
bool kernel_may_skip_rays(const struct kernel_results *kernel);

// What its failures are a share of: the rays, less the unjudged if it may skip some. May be zero.
uint64_t kernel_rays_asked(const struct group *group, const struct kernel_results *kernel);

// Over the true hits; NaN if there are none. A percentile is the upper edge of its bin.
double kernel_percentile(const struct kernel_results *kernel, unsigned percent);
double kernel_max_ulp(const struct kernel_results *kernel);

// A shard has other rays than the whole run, and its samples say so. `shard` is such as "2/3".
void results_mark_shard(struct results *results, const char *shard);
void results_unmark_shard(struct results *results);

// The groups of one shape and precision, which stand together. They may have different kernels.
struct run_section {
    struct group *const *group;
    int count;
    int kernel_count;
    const char *kernel[MAX_KERNELS]; // the names that any of them has
};

// Moves on to the next section, from one that is all zero to the first. False after the last.
bool results_next_section(const struct results *results, struct run_section *section);

// Takes the group over.
void results_add(struct results *results, struct group *group);
// The same, without the kernels whose bits are set. A group that is left with none is freed.
void results_add_without(struct results *results, struct group *group, uint64_t left_out);

void results_free(struct results *results);
