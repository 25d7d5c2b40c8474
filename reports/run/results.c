#include "reports/run/results.h"

#include "reference/memory.h"
#include "reports/base/text.h"

#include <stdlib.h>

struct group *group_new(const struct shape *shape, enum precision precision, const char *family,
                        const char *sample, int kernel_count) {
    struct group *group =
        allocate(1, sizeof *group + (size_t)kernel_count * sizeof group->kernel[0]);
    group->shape = shape;
    group->precision = precision;
    group->family = string_copy(family);
    group->sample = string_copy(sample);
    group->kernel_count = kernel_count;
    return group;
}

void group_name_kernel(struct group *group, int kernel, const char *name, const char *options) {
    group->kernel[kernel].name = string_copy(name);
    group->kernel[kernel].options = string_copy(options);
}

void group_free(struct group *group) {
    for (int i = 0; i < group->kernel_count; i++) {
        free(group->kernel[i].name);
        free(group->kernel[i].options);
    }
    free(group->family);
    free(group->sample);
    free(group);
}

int group_find_kernel(const struct group *group, const char *name) {
    for (int i = 0; i < group->kernel_count; i++) {
        if (strcmp(group->kernel[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void remove_kernel(struct group *group, int kernel) {
    free(group->kernel[kernel].name);
    free(group->kernel[kernel].options);
    size_t later = (size_t)(--group->kernel_count - kernel);
    memmove(&group->kernel[kernel], &group->kernel[kernel + 1], later * sizeof *group->kernel);
    for (int i = 0; i < group->kernel_count; i++) {
        uint64_t *disagree = group->kernel[i].disagree;
        memmove(&disagree[kernel], &disagree[kernel + 1], later * sizeof *disagree);
    }
}

static void add_counts(uint64_t *sum, const uint64_t *part, int count) {
    for (int i = 0; i < count; i++) {
        sum[i] += part[i];
    }
}

void group_add(struct group *sum, const struct group *part) {
    sum->rays += part->rays;
    add_counts(sum->band_rays, part->band_rays, MARGIN_BANDS);
    for (int i = 0; i < sum->kernel_count; i++) {
        struct kernel_results *to = &sum->kernel[i];
        const struct kernel_results *from = &part->kernel[i];
        add_counts(to->outcome, from->outcome, OUTCOMES);
        add_counts(to->withheld, from->withheld, PROMISES);
        add_counts(to->ulp_count, from->ulp_count, ULP_BINS);
        add_counts(to->false_hits, from->false_hits, MARGIN_BANDS);
        add_counts(to->false_misses, from->false_misses, MARGIN_BANDS);
        add_counts(to->disagree, from->disagree, MAX_KERNELS);
        for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
            for (int j = 0; j < from->worst[outcome].count; j++) {
                worst_offer(&to->worst[outcome], outcome, &from->worst[outcome].kept[j]);
            }
        }
    }
}

static double badness_of(enum outcome outcome, const struct worst_case *one) {
    return worst_badness(outcome, one->ulp, one->margin);
}

double worst_threshold(const struct worst_list *list, enum outcome outcome) {
    return list->count < WORST_KEPT ? -1 : badness_of(outcome, &list->kept[WORST_KEPT - 1]);
}

void worst_offer(struct worst_list *list, enum outcome outcome, const struct worst_case *offered) {
    double badness = badness_of(outcome, offered);
    int place = list->count;
    for (; place > 0; place--) {
        const struct worst_case *before = &list->kept[place - 1];
        double its_badness = badness_of(outcome, before);
        if (its_badness > badness || (its_badness == badness && before->ray < offered->ray)) {
            break;
        }
        if (place < WORST_KEPT) {
            list->kept[place] = *before;
        }
    }
    if (place < WORST_KEPT) {
        list->kept[place] = *offered;
        list->count += list->count < WORST_KEPT;
    }
}

struct ray_case worst_ray_case(const struct group *group, const struct worst_case *worst) {
    struct ray_case one = {.shape = group->shape, .precision = group->precision};
    memcpy(one.value, worst->value, sizeof one.value);
    return one;
}

double worst_error_by_scene(const struct group *group, const struct worst_case *worst) {
    if (worst->t_exact != 0 || !(worst->ulp > 0)) {
        return (double)NAN;
    }
    struct bounds bounds = shape_bounds(group->shape, &worst->value[COLUMN_SHAPE]);
    double size = bounds.radius;
    double speed = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmax(size, fmax(fabs(bounds.centre[axis]), fabs(worst->value[COLUMN_O + axis])));
        speed = hypot(speed, worst->value[COLUMN_D + axis]);
    }
    return size > 0 ? fabs(worst->t) * speed / size : (double)NAN;
}

uint64_t kernel_failures(const struct kernel_results *kernel) {
    uint64_t failures = 0;
    for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
        failures += kernel->outcome[outcome];
    }
    return failures;
}

bool kernel_may_skip_rays(const struct kernel_results *kernel) {
    return contract_makes_promises(kernel->contract) || kernel->contract.touch == TOUCH_EITHER;
}

uint64_t kernel_rays_asked(const struct group *group, const struct kernel_results *kernel) {
    return group->rays - (kernel_may_skip_rays(kernel) ? kernel->outcome[OUTCOME_UNJUDGED] : 0);
}

double kernel_percentile(const struct kernel_results *kernel, unsigned percent) {
    uint64_t rank = (kernel->outcome[OUTCOME_TRUE_HIT] * percent + 99) / 100;
    uint64_t seen = 0;
    for (int bin = 0; bin < ULP_BINS && rank > 0; bin++) {
        seen += kernel->ulp_count[bin];
        if (seen >= rank) {
            return ulp_bin_edges(bin).hi;
        }
    }
    return (double)NAN;
}

double kernel_max_ulp(const struct kernel_results *kernel) {
    const struct worst_list *worst = &kernel->worst[OUTCOME_TRUE_HIT];
    return worst->count > 0 ? worst->kept[0].ulp : (double)NAN;
}

#define SHARD_MARK ":shard="

void results_mark_shard(struct results *results, const char *shard) {
    for (int i = 0; i < results->count; i++) {
        char *whole = results->group[i]->sample;
        results->group[i]->sample = string_format("%s" SHARD_MARK "%s", whole, shard);
        free(whole);
    }
}

void results_unmark_shard(struct results *results) {
    for (int i = 0; i < results->count; i++) {
        char *mark = strstr(results->group[i]->sample, SHARD_MARK);
        if (mark != nullptr) {
            *mark = '\0';
        }
    }
}

static void add_kernel_name(struct run_section *section, const char *name) {
    for (int i = 0; i < section->kernel_count; i++) {
        if (strcmp(section->kernel[i], name) == 0) {
            return;
        }
    }
    if (section->kernel_count < MAX_KERNELS) {
        section->kernel[section->kernel_count++] = name;
    }
}

bool results_next_section(const struct results *results, struct run_section *section) {
    int start = section->count > 0 ? (int)(section->group - results->group) + section->count : 0;
    if (start == results->count) {
        return false;
    }
    *section = (struct run_section){.group = &results->group[start]};
    const struct group *first = results->group[start];
    for (; start + section->count < results->count; section->count++) {
        const struct group *group = section->group[section->count];
        if (group->shape != first->shape || group->precision != first->precision) {
            break;
        }
        for (int i = 0; i < group->kernel_count; i++) {
            add_kernel_name(section, group->kernel[i].name);
        }
    }
    return true;
}

void results_add(struct results *results, struct group *group) {
    results_add_without(results, group, 0);
}

void results_add_without(struct results *results, struct group *group, uint64_t left_out) {
    for (int kernel = 0; kernel < group->kernel_count; kernel++) {
        withheld_notes_add(&results->withheld, group, kernel, (left_out >> kernel & 1) != 0);
    }
    for (int kernel = MAX_KERNELS - 1; kernel >= 0; kernel--) {
        if ((left_out >> kernel & 1) != 0) {
            remove_kernel(group, kernel);
        }
    }
    if (group->kernel_count == 0) {
        group_free(group);
        return;
    }
    results->group = reallocate(results->group, (size_t)results->count + 1, sizeof(struct group *));
    results->group[results->count++] = group;
}

void results_free(struct results *results) {
    for (int i = 0; i < results->count; i++) {
        group_free(results->group[i]);
    }
    free(results->group);
    withheld_notes_free(&results->withheld);
    *results = (struct results){};
}
