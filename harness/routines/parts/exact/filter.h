// Exact: what the filters share. A filter works in binary64, and answers when its error bound
// allows.

// C++11 has no hexadecimal floating constants.
#define RAYULP_TWO_TO(n) ((double)(INT64_C(1) << (n)))

typedef struct {
    int is_sure, is_hit;
    float t;
} rayulp_answer;

RAYULP_INLINE rayulp_vec_f64 rayulp_widen(const float v[3]) {
    rayulp_vec_f64 wide = {(double)v[0], (double)v[1], (double)v[2]};
    return wide;
}

RAYULP_INLINE rayulp_vec_f64 rayulp_wide_minus(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    rayulp_vec_f64 difference = {u.x - v.x, u.y - v.y, u.z - v.z};
    return difference;
}

RAYULP_INLINE double rayulp_wide_dot(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    return u.x * v.x + u.y * v.y + u.z * v.z;
}

RAYULP_INLINE double rayulp_wide_abs_dot(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    return fabs(u.x * v.x) + fabs(u.y * v.y) + fabs(u.z * v.z);
}

// If t is accurate, no float lies between it and the root. So the two are on the same side of each
// bound, unless t is that bound.
RAYULP_INLINE rayulp_answer rayulp_place(int is_accurate, float t, float t_min, float t_max) {
    rayulp_answer answer = {is_accurate & (t != t_min) & (t != t_max),
                            is_accurate & (t > t_min) & (t < t_max), t};
    return answer;
}
