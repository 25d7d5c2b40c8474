// The exact planes.

RAYULP_INLINE double rayulp_careful_plane_k(rayulp_vec_f64 o, rayulp_vec_f64 p, rayulp_vec_f64 n,
                                            double w) {
    rayulp_pair_f64 height = rayulp_dot_vec_f64(rayulp_offset_f64(o, p), n);
    return rayulp_minus_f64(height, rayulp_pair_of_f64(-w, 0)).hi;
}

// Along the ray, (P - p).n + w = 0 is slope t + k = 0. One of p and w is zero.
RAYULP_INLINE rayulp_answer rayulp_plane_filter(int is_careful, const float o[3], const float d[3],
                                                const float p[3], const float n[3], float w,
                                                float t_min, float t_max) {
    rayulp_vec_f64 normal = rayulp_widen(n);
    rayulp_vec_f64 f = rayulp_wide_minus(rayulp_widen(o), rayulp_widen(p));
    double k = is_careful
                   ? rayulp_careful_plane_k(rayulp_widen(o), rayulp_widen(p), normal, (double)w)
                   : rayulp_wide_dot(f, normal) + (double)w;
    double slope = rayulp_wide_dot(rayulp_widen(d), normal);
    double least_k =
        (rayulp_wide_abs_dot(f, normal) + fabs((double)w)) / RAYULP_TWO_TO(is_careful ? 62 : 25);
    double least_slope = rayulp_wide_abs_dot(rayulp_widen(d), normal) / RAYULP_TWO_TO(25);
    int is_accurate = (fabs(k) > least_k) & (fabs(slope) > least_slope);
    return rayulp_place(is_accurate, (float)(-k / slope), t_min, t_max);
}

// The sign of root - bound, for the root of slope t + k.
RAYULP_FUNCTION inline int rayulp_plane_side(const rayulp_expansion *slope,
                                             const rayulp_expansion *k, double root, float bound) {
    if (!rayulp_is_close(root, bound)) {
        return rayulp_sign(root - (double)bound);
    }
    return -rayulp_sign(rayulp_value_at((double)bound, NULL, 1, slope, k)) *
           rayulp_sign(rayulp_value(slope));
}

RAYULP_RARE rayulp_answer rayulp_plane_fallback(const float o[3], const float d[3],
                                                const float p[3], const float n[3], float w,
                                                float t_min, float t_max) {
    if (!rayulp_are_finite(o, d) || !rayulp_are_finite(p, n) || !(fabsf(w) <= FLT_MAX)) {
        return rayulp_settle(0, 0);
    }
    rayulp_expansion slope, k;
    slope.count = k.count = 0;
    rayulp_grow_by_dot(&slope, 1, d, n);
    if (slope.count == 0) {
        return rayulp_settle(0, 0);
    }
    rayulp_grow(&k, (double)w);
    rayulp_grow_by_dot(&k, 1, o, n);
    rayulp_grow_by_dot(&k, -1, p, n);
    double root = -rayulp_value(&k) / rayulp_value(&slope);
    return rayulp_settle(rayulp_plane_side(&slope, &k, root, t_min) > 0 &&
                             rayulp_plane_side(&slope, &k, root, t_max) < 0,
                         root);
}

RAYULP_RARE rayulp_answer rayulp_plane_second_try(const float o[3], const float d[3],
                                                  const float p[3], const float n[3], float w,
                                                  float t_min, float t_max) {
    rayulp_answer answer = rayulp_plane_filter(1, o, d, p, n, w, t_min, t_max);
    return answer.is_sure ? answer : rayulp_plane_fallback(o, d, p, n, w, t_min, t_max);
}

RAYULP_INLINE int rayulp_any_plane(const float o[3], const float d[3], const float p[3],
                                   const float n[3], float w, float t_min, float t_max, float *t) {
    rayulp_answer answer = rayulp_plane_filter(0, o, d, p, n, w, t_min, t_max);
    if (!answer.is_sure) {
        answer = rayulp_plane_second_try(o, d, p, n, w, t_min, t_max);
    }
    return rayulp_report_f32(answer.is_hit, answer.t, t);
}

/// rayulp_plane_exact_f32(o, d, p, n, t_min, t_max, &t): (P - p).n = 0
RAYULP_INLINE int rayulp_plane_exact_f32(const float o[3], const float d[3], const float p[3],
                                         const float n[3], float t_min, float t_max, float *t) {
    return rayulp_any_plane(o, d, p, n, 0, t_min, t_max, t);
}

/// rayulp_plane_eq_exact_f32(o, d, n, w, t_min, t_max, &t): P.n + w = 0
RAYULP_INLINE int rayulp_plane_eq_exact_f32(const float o[3], const float d[3], const float n[3],
                                            float w, float t_min, float t_max, float *t) {
    const float origin[3] = {0, 0, 0};
    return rayulp_any_plane(o, d, origin, n, w, t_min, t_max, t);
}
