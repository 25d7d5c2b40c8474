// The compensated sphere.

// D = a r^2 - |f x d|^2, which does not cancel with distance.
RAYULP_INLINE rayulp_terms rayulp_sphere_terms(rayulp_vec o, rayulp_vec d, rayulp_vec c,
                                               rayulp_real r) {
    rayulp_terms terms = rayulp_begin(o, d, c, r);
    rayulp_pairs moment = rayulp_heads(rayulp_triple_cross(terms.f, terms.d));
    rayulp_triple rr;
    rr.hi = terms.rr.hi;
    rr.rest = rayulp_pair_of(terms.rr.lo, RAYULP_REAL(0));
    terms.a = rayulp_vec_squared(terms.d);
    terms.h = rayulp_tidy(rayulp_dot_vec(terms.f, terms.d));
    terms.k = rayulp_head(rayulp_triple_minus(rayulp_triple_squares(terms.f), rr));
    terms.D = rayulp_choose_discriminant(
        terms, rayulp_minus(rayulp_times(terms.a, terms.rr), rayulp_dot(moment, moment)));
    return terms;
}

#ifdef RAYULP_GLSL
/// bool rayulp_sphere_compensated(o, d, c, r, t_min, t_max, t): |P - c| = |r|
bool rayulp_sphere_compensated(vec3 o, vec3 d, vec3 c, float r, float t_min, float t_max,
                               out float t) {
    rayulp_solution hit = rayulp_solve(rayulp_sphere_terms(o, d, c, r), t_min, t_max);
    t = hit.t;
    return hit.is_hit;
}
#else
/// rayulp_sphere_compensated(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
RAYULP_INLINE int rayulp_sphere_compensated(const rayulp_real o[3], const rayulp_real d[3],
                                            const rayulp_real c[3], rayulp_real r,
                                            rayulp_real t_min, rayulp_real t_max, rayulp_real *t) {
    rayulp_solution hit = rayulp_solve(
        rayulp_sphere_terms(rayulp_load(o), rayulp_load(d), rayulp_load(c), r), t_min, t_max);
    return rayulp_report(hit.is_hit, hit.t, t);
}
#endif
