// Compensated: scaling a scene, and solving its quadratic.

RAYULP_INLINE rayulp_real rayulp_larger(rayulp_real x, rayulp_real y) {
    return x > y ? x : y;
}

// 1 / x, for a power of two.
RAYULP_INLINE rayulp_real rayulp_inverse(rayulp_real x) {
    return rayulp_from_word((rayulp_to_word(RAYULP_REAL(1)) << 1) - rayulp_to_word(x));
}

// The power of two that brings the largest of these to about 1. It keeps products of four numbers,
// and their low parts, clear of overflow and underflow.
RAYULP_INLINE rayulp_real rayulp_shrinker(rayulp_real x, rayulp_real y, rayulp_real z,
                                          rayulp_real w) {
    rayulp_real size = rayulp_larger(rayulp_larger(rayulp_abs(x), rayulp_abs(y)),
                                     rayulp_larger(rayulp_abs(z), rayulp_abs(w)));
    const rayulp_real most = RAYULP_REAL(1) / RAYULP_LEAST;
    size = rayulp_larger(size < most ? size : most, RAYULP_LEAST);
    const int fraction = RAYULP_DIGITS - 1;
    return rayulp_inverse(rayulp_from_word((rayulp_to_word(size) >> fraction) << fraction));
}

RAYULP_INLINE rayulp_vec rayulp_vec_scale(rayulp_vec v, rayulp_real power) {
    v.x *= power;
    v.y *= power;
    v.z *= power;
    return v;
}

// The shape along the ray, a t^2 + 2 h t + k = 0, with D = h^2 - a k. Lengths are multiplied by
// length_scale, d by d_scale, and a cylinder's axis by axis_scale.
struct rayulp_terms {
    rayulp_real length_scale, d_scale, axis_scale;
    rayulp_pairs f; // o - c
    rayulp_vec d;
    rayulp_pair rr, a, h, k, D;
};

// (x - y) power, exactly. Scaling comes first, or flush-to-zero would take a tiny scene's low
// parts. It can overflow only where x = y, and is not needed there.
RAYULP_INLINE rayulp_pair rayulp_scaled_gap(rayulp_real x, rayulp_real y, rayulp_real power) {
    rayulp_real factor = x == y ? RAYULP_REAL(1) : power;
    RAYULP_PRECISE rayulp_real scaled_x = x * factor;
    RAYULP_PRECISE rayulp_real scaled_y = y * factor;
    return rayulp_two_sum(scaled_x, -scaled_y);
}

RAYULP_INLINE rayulp_terms rayulp_begin(rayulp_vec o, rayulp_vec d, rayulp_vec c, rayulp_real r) {
    rayulp_real scale = rayulp_shrinker(o.x - c.x, o.y - c.y, o.z - c.z, r);
    rayulp_terms terms;
    terms.length_scale = scale;
    terms.d_scale = rayulp_shrinker(d.x, d.y, d.z, d.z);
    terms.axis_scale = RAYULP_REAL(1);
    terms.f =
        rayulp_pairs_of(rayulp_scaled_gap(o.x, c.x, scale), rayulp_scaled_gap(o.y, c.y, scale),
                        rayulp_scaled_gap(o.z, c.z, scale));
    terms.d = rayulp_vec_scale(d, terms.d_scale);
    terms.rr = rayulp_two_product(r * scale, r * scale);
    terms.a = terms.h = terms.k = terms.D = rayulp_pair_of(RAYULP_REAL(0), RAYULP_REAL(0));
    return terms;
}

// D from a form that does not cancel with distance, or as h^2 - a k where that cancels less: next
// to the surface.
RAYULP_INLINE rayulp_pair rayulp_choose_discriminant(rayulp_terms terms, rayulp_pair from_afar) {
    return rayulp_either(
        rayulp_abs(terms.k.hi) * RAYULP_REAL(4) < terms.rr.hi,
        rayulp_minus(rayulp_times(terms.h, terms.h), rayulp_times(terms.a, terms.k)), from_afar);
}

struct rayulp_solution {
    rayulp_bool is_hit;
    rayulp_real t;
    rayulp_real s, q, lower, upper; // the steps that led there
};

RAYULP_INLINE rayulp_bool rayulp_is_above(rayulp_pair x, rayulp_real bound) {
    return RAYULP_EITHER(x.hi > bound, RAYULP_BOTH(x.hi == bound, x.lo > RAYULP_REAL(0)));
}

// A root in the caller's units. Only the sign of lo is used from here on, so it is not scaled, and
// cannot underflow.
RAYULP_INLINE rayulp_pair rayulp_unscale(rayulp_pair root, rayulp_real unit) {
    rayulp_real hi = root.hi * unit;
    return rayulp_pair_of(hi, hi == RAYULP_REAL(0) ? root.hi : root.lo);
}

// The roots are q / a and k / q, where q = -h - sign(h) sqrt(D) does not cancel.
RAYULP_INLINE rayulp_solution rayulp_solve(rayulp_terms terms, rayulp_real t_min,
                                           rayulp_real t_max) {
    const rayulp_real zero = RAYULP_REAL(0);
    rayulp_bool is_leaving = terms.h.hi >= zero;
    rayulp_pair s = rayulp_root_of_size(terms.D);
    rayulp_pair q =
        rayulp_plus(rayulp_negate(terms.h), rayulp_either(is_leaving, rayulp_negate(s), s));
    rayulp_pair by_a = rayulp_over(q, terms.a);
    rayulp_pair by_q = rayulp_either(q.hi == zero, by_a, rayulp_over(terms.k, q));
    rayulp_real t_unit = terms.d_scale * rayulp_inverse(terms.length_scale);
    rayulp_pair lower = rayulp_unscale(rayulp_either(is_leaving, by_a, by_q), t_unit);
    rayulp_pair upper = rayulp_unscale(rayulp_either(is_leaving, by_q, by_a), t_unit);
    rayulp_bool takes_lower = rayulp_is_above(lower, t_min);
    rayulp_pair t = rayulp_either(takes_lower, lower, upper);
    rayulp_bool has_roots = RAYULP_BOTH(terms.a.hi > zero, terms.D.hi >= zero);
    rayulp_bool is_within = RAYULP_BOTH(RAYULP_EITHER(takes_lower, rayulp_is_above(upper, t_min)),
                                        rayulp_is_above(rayulp_negate(t), -t_max));
    rayulp_solution hit;
    hit.is_hit = RAYULP_BOTH(RAYULP_BOTH(has_roots, is_within), rayulp_abs(t.hi) <= RAYULP_MOST);
    hit.t = t.hi;
    hit.s = s.hi;
    hit.q = q.hi;
    hit.lower = lower.hi;
    hit.upper = upper.hi;
    return hit;
}
