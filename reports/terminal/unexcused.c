#include "reports/terminal/unexcused.h"

#include "reference/memory.h"
#include "reports/run/excuse.h"

#include <stdlib.h>

static int gravity_of(const struct failure *failure) {
    bool is_mere_cost = failure->kernel->contract.judges_only_hit &&
                        failure->outcome == OUTCOME_FALSE_HIT; // a box test can afford it
    return failure->outcome == OUTCOME_TRUE_HIT ? 0 : is_mere_cost ? 1 : 2;
}

// Until it is examined, the most that it can turn out to be.
static double weight_of(const struct failure *failure) {
    double share = (double)failure->rays / (double)failure->group->rays;
    return failure->examined > 0 ? share * failure->unexcused / failure->examined : share;
}

bool failure_is_worse(const struct failure *one, const struct failure *other) {
    return gravity_of(one) != gravity_of(other) ? gravity_of(one) > gravity_of(other)
           : weight_of(one) != weight_of(other) ? weight_of(one) > weight_of(other)
                                                : one->place < other->place;
}

static int worst_first(const void *one, const void *other) {
    return failure_is_worse(other, one) - failure_is_worse(one, other);
}

static uint64_t rays_of(const struct kernel_results *kernel, enum outcome outcome) {
    if (outcome != OUTCOME_TRUE_HIT) {
        return outcome == OUTCOME_TRUE_MISS ? 0 : kernel->outcome[outcome];
    }
    uint64_t rays = 0;
    for (int bin = ulp_bin(GOOD_ULPS) + 1; bin < ULP_BINS; bin++) {
        rays += kernel->ulp_count[bin];
    }
    return rays;
}

static void examine(struct failure *failure) {
    const struct worst_list *list = &failure->kernel->worst[failure->outcome];
    for (; failure->examined < list->count && (uint64_t)failure->examined < failure->rays;
         failure->examined++) {
        const struct worst_case *worst = &list->kept[failure->examined];
        struct ray_case one = worst_ray_case(failure->group, worst);
        if (excuse_find(&one, failure->kernel->contract, failure->outcome != OUTCOME_FALSE_MISS,
                        worst->t, worst->t_exact) == EXCUSE_NONE &&
            failure->unexcused++ == 0) {
            failure->worst = worst;
        }
    }
}

static void offer(struct unexcused *found, struct failure failure, int most) {
    int place = found->count;
    for (; place > 0 && failure_is_worse(&failure, &found->failure[place - 1]); place--) {
        found->failure[place] = found->failure[place - 1];
    }
    found->failure[place] = failure;
    found->has_more |= found->count == most;
    found->count += found->count < most;
}

struct unexcused unexcused_find(const struct run_section *section, const char *kernel, int most) {
    struct unexcused found = {.kernel = kernel};
    struct failure *all = allocate((size_t)section->count * OUTCOMES, sizeof *all);
    for (int i = 0; i < section->count; i++) {
        const struct group *group = section->group[i];
        int own = group_find_kernel(group, kernel);
        for (enum outcome outcome = 0; outcome <= LAST_FAILURE && own >= 0; outcome++) {
            all[found.kinds] = (struct failure){.group = group,
                                                .kernel = &group->kernel[own],
                                                .outcome = outcome,
                                                .rays = rays_of(&group->kernel[own], outcome),
                                                .place = found.kinds};
            found.kinds += all[found.kinds].rays > 0;
        }
    }
    qsort(all, (size_t)found.kinds, sizeof *all, worst_first);
    // The floor is slow, so it stops once no other failure can make the list.
    for (int i = 0; i < found.kinds; i++) {
        if (found.count == most && !failure_is_worse(&all[i], &found.failure[most - 1])) {
            found.has_more = true;
            break;
        }
        examine(&all[i]);
        if (all[i].unexcused > 0) {
            offer(&found, all[i], most);
        }
    }
    free(all);
    return found;
}
