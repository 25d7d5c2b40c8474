#pragma once

#include "reference/cases.h"

struct bounds {
    double centre[3];
    double radius;
};

// A ball around the case's shape, or around the part of an endless one at which the families aim.
// The radius is 0 if no such part was found.
struct bounds bounds_of(const struct ray_case *scene);
