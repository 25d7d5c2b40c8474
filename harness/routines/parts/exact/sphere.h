// The exact sphere.

// |o - c|^2 - r^2 to twice the precision, for an origin that is next to the surface.
RAYULP_INLINE double rayulp_careful_sphere_k(rayulp_vec_f64 o, rayulp_vec_f64 c, double rr) {
    rayulp_pairs_f64 f = rayulp_offset_f64(o, c);
    return rayulp_minus_f64(rayulp_dot_f64(f, f), rayulp_pair_of_f64(rr, 0)).hi;
}

// Along the ray, the sphere is a t^2 + 2 h t + k = 0. Conditions are joined with & and |, so that a
// loop over rays can be vectorised. A NaN fails them all.
RAYULP_INLINE rayulp_answer rayulp_sphere_filter(int is_careful, const float o[3], const float d[3],
                                                 const float c[3], float r, float t_min,
                                                 float t_max) {
    rayulp_vec_f64 f = rayulp_wide_minus(rayulp_widen(o), rayulp_widen(c));
    double ff = rayulp_wide_dot(f, f);
    double rr = (double)r * (double)r;
    double a = rayulp_wide_dot(rayulp_widen(d), rayulp_widen(d));
    double h = rayulp_wide_dot(f, rayulp_widen(d));
    double k = is_careful ? rayulp_careful_sphere_k(rayulp_widen(o), rayulp_widen(c), rr) : ff - rr;
    double least_k = ff / RAYULP_TWO_TO(is_careful ? 62 : 25);
    double discriminant = h * h - a * k;
    double size = a * (ff + rr);
    double s = sqrt(fabs(discriminant));
    double q = -h - copysign(s, h);
    float by_a = (float)(q / a);
    float by_q = (float)(k / q);
    float lower = by_a < by_q ? by_a : by_q;
    float upper = by_a > by_q ? by_a : by_q;
    int is_accurate =
        (discriminant > 0) & (fabs(s * q) > size / RAYULP_TWO_TO(22)) & (fabs(k) > least_k);
    rayulp_answer answer = rayulp_place(is_accurate, lower >= t_min ? lower : upper, t_min, t_max);
    answer.is_sure |= discriminant < -size / RAYULP_TWO_TO(48);
    return answer;
}

typedef struct {
    rayulp_expansion a, h, k;
} rayulp_quadratic;

// The sign of root - bound. `which` is -1 for the lower root and 1 for the upper.
RAYULP_FUNCTION inline int rayulp_sphere_side(const rayulp_quadratic *f, int which, double root,
                                              float bound) {
    if (!rayulp_is_close(root, bound)) {
        return rayulp_sign(root - (double)bound);
    }
    double height = rayulp_value_at((double)bound, &f->a, 2, &f->h, &f->k);
    int slope = rayulp_sign(rayulp_value_at((double)bound, NULL, 1, &f->a, &f->h));
    if (height > 0) {
        return -slope; // the bound is beyond both roots
    }
    return height < 0 || slope == -which ? which : 0;
}

RAYULP_FUNCTION inline double rayulp_discriminant(const rayulp_quadratic *f) {
    rayulp_expansion sum;
    sum.count = 0;
    for (int i = 0; i < f->h.count; i++) {
        rayulp_grow_by(&sum, f->h.part[i], &f->h);
    }
    for (int i = 0; i < f->a.count; i++) {
        rayulp_grow_by(&sum, -f->a.part[i], &f->k);
    }
    return rayulp_value(&sum);
}

RAYULP_RARE rayulp_answer rayulp_sphere_fallback(const float o[3], const float d[3],
                                                 const float c[3], float r, float t_min,
                                                 float t_max) {
    const float radius[3] = {r, 0, 0};
    if (!rayulp_are_finite(o, d) || !rayulp_are_finite(c, radius)) {
        return rayulp_settle(0, 0);
    }
    rayulp_quadratic f;
    f.a.count = f.h.count = f.k.count = 0;
    rayulp_grow_by_dot(&f.a, 1, d, d);
    rayulp_grow_by_dot(&f.h, 1, o, d);
    rayulp_grow_by_dot(&f.h, -1, c, d);
    rayulp_grow_by_dot(&f.k, 1, o, o);
    rayulp_grow_by_dot(&f.k, -2, o, c);
    rayulp_grow_by_dot(&f.k, 1, c, c);
    rayulp_grow(&f.k, -(double)r * (double)r);
    double discriminant = rayulp_discriminant(&f);
    if (f.a.count == 0 || discriminant < 0) {
        return rayulp_settle(0, 0);
    }
    double h = rayulp_value(&f.h);
    double q = h >= 0 ? -h - sqrt(discriminant) : -h + sqrt(discriminant);
    double by_a = q / rayulp_value(&f.a);
    double by_q = q == 0 ? 0 : rayulp_value(&f.k) / q;
    int which = rayulp_sphere_side(&f, -1, h >= 0 ? by_a : by_q, t_min) > 0 ? -1 : 1;
    double root = (h >= 0) == (which < 0) ? by_a : by_q;
    return rayulp_settle((which < 0 || rayulp_sphere_side(&f, which, root, t_min) > 0) &&
                             rayulp_sphere_side(&f, which, root, t_max) < 0,
                         root);
}

RAYULP_RARE rayulp_answer rayulp_sphere_second_try(const float o[3], const float d[3],
                                                   const float c[3], float r, float t_min,
                                                   float t_max) {
    rayulp_answer answer = rayulp_sphere_filter(1, o, d, c, r, t_min, t_max);
    return answer.is_sure ? answer : rayulp_sphere_fallback(o, d, c, r, t_min, t_max);
}

/// rayulp_sphere_exact_f32(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
RAYULP_INLINE int rayulp_sphere_exact_f32(const float o[3], const float d[3], const float c[3],
                                          float r, float t_min, float t_max, float *t) {
    rayulp_answer answer = rayulp_sphere_filter(0, o, d, c, r, t_min, t_max);
    if (!answer.is_sure) {
        answer = rayulp_sphere_second_try(o, d, c, r, t_min, t_max);
    }
    return rayulp_report_f32(answer.is_hit, answer.t, t);
}
