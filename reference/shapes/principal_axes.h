// The bounds of shapes whose axes must first be found.
#pragma once

#include "reference/shape.h"

// Of the ellipsoid |M v| = 1, with M by rows. Zero if M is singular.
double longest_semi_axis(const double m[9]);

// For the columns of a general quadric.
struct bounds bounds_of_polynomial(const double q[10]);
