// What the tests of the library share.
#pragma once

#include <librayulp.h>

#include "docs/examples/sphere.c" // NOLINT(bugprone-suspicious-include): the program judges it too

static inline int textbook(const rayulp_case_f32 *ray, float *t, void *) {
    return hit_sphere(ray->o, ray->d, ray->shape, ray->shape[3], ray->t_min, ray->t_max, t);
}
