// Rays from the mild end of every family, on which rounding decides next to nothing.
#pragma once

#include "harness/analyses/diagnose/subject.h"

enum bounding { WITH_T_MIN, WITH_T_MAX, WITH_BOTH, BOUNDINGS };

constexpr int RESCALINGS = 24;

struct easy_rays {
    struct trial_list plain;              // with the run's bounds
    struct trial_list bounded[BOUNDINGS]; // the same, one for one, with bounds of their own
    struct trial_list collapsed, invalid; // which are not easy, and are yet to be asked
    // Whether the kernel works under each rescaling: 1 or -1, and 0 until that has been tried.
    int works[RESCALINGS];
};

// Makes them at the subject's home scale.
struct easy_rays easy_rays_new(struct subject *subject);

// Asks about the plain and the bounded ones, under the subject's promises as they stand.
void easy_rays_ask(struct subject *subject, struct easy_rays *easy);
void easy_rays_free(struct easy_rays *easy);

// Ray i, with bounds of each kind or with none by turns.
const struct trial *easy_rays_at(const struct easy_rays *easy, int i, int turn);

// At most so many of those that the kernel gets right, with bounds and without.
struct trial_list easy_rays_right(const struct subject *subject, const struct easy_rays *easy,
                                  int most);

// Marks each failure that is right, at this reach, in the same scene at another scale, or with a
// longer or shorter direction. The caller frees the marks.
bool *easy_rays_find_rescalable(struct subject *subject, struct easy_rays *easy,
                                const struct trial_list *failures, double reach);
