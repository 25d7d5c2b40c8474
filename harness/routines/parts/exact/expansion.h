// Exact: expansions, for the rays that a filter is unsure of.

// A number held exactly, as a sum of nonzero doubles of rising size with gaps between their bits.
// Each term that is added makes at most one more part, and no sum here has over 132 terms.
typedef struct {
    int count;
    double part[132];
} rayulp_expansion;

RAYULP_FUNCTION inline void rayulp_grow(rayulp_expansion *sum, double term) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the parts below count are set
        rayulp_pair_f64 step = rayulp_two_sum_f64(term, sum->part[i]);
        sum->part[kept] = step.lo;
        kept += step.lo != 0;
        term = step.hi;
    }
    sum->part[kept] = term;
    sum->count = kept + (term != 0);
}

// Adds factor times x.
RAYULP_FUNCTION inline void rayulp_grow_by(rayulp_expansion *sum, double factor,
                                           const rayulp_expansion *x) {
    for (int i = 0; i < x->count; i++) {
        rayulp_pair_f64 product = rayulp_two_product_f64(factor, x->part[i]);
        rayulp_grow(sum, product.lo);
        rayulp_grow(sum, product.hi);
    }
}

// Adds factor times u.v, for a factor that is a power of two: the products are then exact.
RAYULP_FUNCTION inline void rayulp_grow_by_dot(rayulp_expansion *sum, double factor,
                                               const float u[3], const float v[3]) {
    for (int i = 0; i < 3; i++) {
        rayulp_grow(sum, factor * (double)u[i] * (double)v[i]);
    }
}

// With the right sign, and a relative error under 2^-50.
RAYULP_FUNCTION inline double rayulp_value(const rayulp_expansion *x) {
    double value = 0;
    for (int i = 0; i < x->count; i++) {
        value += x->part[i];
    }
    return value;
}

// x t^2 + factor y t + z, as rayulp_value gives it. x may be null, for zero.
RAYULP_FUNCTION inline double rayulp_value_at(double t, const rayulp_expansion *x, double factor,
                                              const rayulp_expansion *y,
                                              const rayulp_expansion *z) {
    rayulp_expansion sum;
    sum.count = 0;
    if (x) {
        rayulp_grow_by(&sum, t * t, x);
    }
    rayulp_grow_by(&sum, factor * t, y);
    rayulp_grow_by(&sum, 1, z);
    return rayulp_value(&sum);
}

RAYULP_FUNCTION inline int rayulp_sign(double x) {
    return (x > 0) - (x < 0);
}

// No sum of six floats overflows a double.
RAYULP_FUNCTION inline int rayulp_are_finite(const float u[3], const float v[3]) {
    rayulp_vec_f64 sum = rayulp_wide_minus(rayulp_widen(u), rayulp_widen(v));
    return fabs(sum.x + sum.y + sum.z) <= DBL_MAX;
}

// Whether a root that is known to 2^-47 may lie on either side of the bound.
RAYULP_FUNCTION inline int rayulp_is_close(double root, float bound) {
    return fabs(root - (double)bound) < fabs(root) / RAYULP_TWO_TO(40);
}

RAYULP_FUNCTION inline rayulp_answer rayulp_settle(int is_hit, double root) {
    const double most = (double)FLT_MAX;
    rayulp_answer answer = {1, is_hit, (float)(root > most ? most : root < -most ? -most : root)};
    return answer;
}
