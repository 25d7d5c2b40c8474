// A second, slower account of the truth in GMP rationals. It shares no code with the oracle: it has
// its own F for each shape, and finds a, h and k by evaluating F at three points.
#pragma once

#include "reference/cases.h"

#include <gmp.h>

struct rational_form {
    mpq_t a, h, k, discriminant;
    // The margin is margin_top / margin_bottom; for a plane, that is the margin times its size.
    mpq_t margin_top, margin_bottom;
    int root_count; // a double root counts twice
};

// From its values at t = -1, 0 and 1. It has no margin.
void rational_form_through(struct rational_form *form, mpq_srcptr behind, mpq_srcptr here,
                           mpq_srcptr ahead);

// For a case of a whole shape, with finite numbers.
void rational_form_init(struct rational_form *form, const struct ray_case *one);
void rational_form_clear(struct rational_form *form);

// The sign of root - x, for the lower (0) or upper (1) root.
int rational_compare_root(const struct rational_form *form, int which, const mpq_t x);

// The same for a double, which may be infinite.
int rational_compare_root_with(const struct rational_form *form, int which, double x);

// The sign of F at t, which may be infinite.
int rational_sign_at(const struct rational_form *form, double t);
