// The compensated cylinder.

// D = u.u (a r^2 - (f.(d x u))^2), which does not cancel with distance.
RAYULP_INLINE rayulp_terms rayulp_cylinder_terms(rayulp_vec o, rayulp_vec d, rayulp_vec c,
                                                 rayulp_vec u, rayulp_real r) {
    rayulp_terms terms = rayulp_begin(o, d, c, r);
    terms.axis_scale = rayulp_shrinker(u.x, u.y, u.z, u.z);
    rayulp_vec axis = rayulp_vec_scale(u, terms.axis_scale);
    rayulp_pair uu = rayulp_vec_squared(axis);
    rayulp_pairs f_across = rayulp_cross(terms.f, axis);
    rayulp_pairs d_across = rayulp_vec_cross(terms.d, axis);
    rayulp_pair volume = rayulp_tidy(rayulp_dot(terms.f, d_across));
    terms.a = rayulp_dot(d_across, d_across);
    terms.h = rayulp_tidy(rayulp_dot(f_across, d_across));
    terms.k = rayulp_minus(rayulp_dot(f_across, f_across), rayulp_times(terms.rr, uu));
    terms.D = rayulp_times(
        uu, rayulp_minus(rayulp_times(terms.a, terms.rr), rayulp_times(volume, volume)));
    return terms;
}

#ifdef RAYULP_GLSL
/// bool rayulp_cylinder_compensated(o, d, c, u, r, t_min, t_max, t): endless, about c + s u
bool rayulp_cylinder_compensated(vec3 o, vec3 d, vec3 c, vec3 u, float r, float t_min, float t_max,
                                 out float t) {
    rayulp_solution hit = rayulp_solve(rayulp_cylinder_terms(o, d, c, u, r), t_min, t_max);
    t = hit.t;
    return hit.is_hit;
}
#else
/// rayulp_cylinder_compensated(o, d, c, u, r, t_min, t_max, &t): endless, about c + s u
RAYULP_INLINE int rayulp_cylinder_compensated(const rayulp_real o[3], const rayulp_real d[3],
                                              const rayulp_real c[3], const rayulp_real u[3],
                                              rayulp_real r, rayulp_real t_min, rayulp_real t_max,
                                              rayulp_real *t) {
    rayulp_solution hit = rayulp_solve(
        rayulp_cylinder_terms(rayulp_load(o), rayulp_load(d), rayulp_load(c), rayulp_load(u), r),
        t_min, t_max);
    return rayulp_report(hit.is_hit, hit.t, t);
}
#endif
