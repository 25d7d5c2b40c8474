// The compensated cylinder.

// |f x u|^2 - |r u|^2.
RAYULP_INLINE rayulp_pair rayulp_cylinder_k(rayulp_triples across, rayulp_vec u, rayulp_real r) {
    rayulp_triple squared = rayulp_triple_squares(rayulp_heads(across));
    squared.rest.lo +=
        RAYULP_REAL(2) * (across.x.hi * across.x.rest.lo + across.y.hi * across.y.rest.lo +
                          across.z.hi * across.z.rest.lo);
    rayulp_pairs ru = rayulp_pairs_of(rayulp_two_product(r, u.x), rayulp_two_product(r, u.y),
                                      rayulp_two_product(r, u.z));
    return rayulp_head(rayulp_triple_minus(squared, rayulp_triple_squares(ru)));
}

// D = u.u (a r^2 - ((f x u).d)^2), which does not cancel with distance.
RAYULP_INLINE rayulp_terms rayulp_cylinder_terms(rayulp_vec o, rayulp_vec d, rayulp_vec c,
                                                 rayulp_vec u, rayulp_real r) {
    rayulp_terms terms = rayulp_begin(o, d, c, r);
    terms.axis_scale = rayulp_shrinker(u.x, u.y, u.z, u.z);
    rayulp_vec axis = rayulp_vec_scale(u, terms.axis_scale);
    rayulp_triples across = rayulp_triple_cross(terms.f, axis);
    rayulp_pairs f_across = rayulp_heads(across);
    rayulp_pairs d_across = rayulp_vec_cross(terms.d, axis);
    rayulp_pair volume = rayulp_head(rayulp_triple_dot(across, terms.d));
    terms.a = rayulp_dot(d_across, d_across);
    terms.h = rayulp_tidy(rayulp_dot(f_across, d_across));
    terms.k = rayulp_cylinder_k(across, axis, r * terms.length_scale);
    rayulp_pair reduced =
        rayulp_minus(rayulp_times(terms.a, terms.rr), rayulp_times(volume, volume));
    terms.D = rayulp_choose_discriminant(terms, rayulp_times(rayulp_vec_squared(axis), reduced));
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
