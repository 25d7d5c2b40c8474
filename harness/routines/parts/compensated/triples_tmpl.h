// Arithmetic in three times the working precision, for the few sums that cancel too far for pairs.

// The number hi + rest.
struct rayulp_triple {
    rayulp_pair rest; // first, or clang splits it between registers and then cannot vectorise
    rayulp_real hi;
};

struct rayulp_triples {
    rayulp_triple x, y, z;
};

// top + rest, where rest is about as small as top.lo.
RAYULP_INLINE rayulp_triple rayulp_triple_of(rayulp_pair top, rayulp_pair rest) {
    rayulp_pair middle = rayulp_two_sum(top.lo, rest.hi);
    rayulp_triple triple;
    triple.hi = top.hi;
    triple.rest = rayulp_pair_of(middle.hi, middle.lo + rest.lo);
    return triple;
}

// The first two parts. They are the number to twice the precision if it has been tidied.
RAYULP_INLINE rayulp_pair rayulp_head(rayulp_triple x) {
    return rayulp_pair_of(x.hi, x.rest.hi);
}

RAYULP_INLINE rayulp_pairs rayulp_heads(rayulp_triples v) {
    return rayulp_pairs_of(rayulp_head(v.x), rayulp_head(v.y), rayulp_head(v.z));
}

// After a sum that may cancel, this makes each part small beside the one before it again.
RAYULP_INLINE rayulp_triple rayulp_triple_tidy(rayulp_triple x) {
    rayulp_pair high = rayulp_tidy(rayulp_head(x));
    rayulp_pair low = rayulp_two_sum(high.lo, x.rest.lo);
    rayulp_pair top = rayulp_two_sum(high.hi, low.hi);
    x.hi = top.hi;
    x.rest = rayulp_pair_of(top.lo, low.lo);
    return x;
}

RAYULP_INLINE rayulp_triple rayulp_triple_plus(rayulp_triple x, rayulp_triple y) {
    return rayulp_triple_of(rayulp_two_sum(x.hi, y.hi), rayulp_plus(x.rest, y.rest));
}

RAYULP_INLINE rayulp_triple rayulp_triple_minus(rayulp_triple x, rayulp_triple y) {
    y.hi = -y.hi;
    y.rest = rayulp_negate(y.rest);
    return rayulp_triple_tidy(rayulp_triple_plus(x, y));
}

RAYULP_INLINE rayulp_triple rayulp_triple_product(rayulp_pair x, rayulp_real y) {
    return rayulp_triple_of(rayulp_two_product(x.hi, y), rayulp_two_product(x.lo, y));
}

RAYULP_INLINE rayulp_triple rayulp_triple_times(rayulp_triple x, rayulp_real y) {
    return rayulp_triple_of(rayulp_two_product(x.hi, y), rayulp_times_real(x.rest, y));
}

// (hi + lo)^2 = hi^2 + (2 hi + lo) lo.
RAYULP_INLINE rayulp_triple rayulp_triple_square(rayulp_pair x) {
    return rayulp_triple_of(rayulp_two_product(x.hi, x.hi),
                            rayulp_times_real(rayulp_pair_of(x.hi + x.hi, x.lo), x.lo));
}

RAYULP_INLINE rayulp_triple rayulp_triple_squares(rayulp_pairs v) {
    return rayulp_triple_plus(
        rayulp_triple_plus(rayulp_triple_square(v.x), rayulp_triple_square(v.y)),
        rayulp_triple_square(v.z));
}

RAYULP_INLINE rayulp_triple rayulp_triple_dot(rayulp_triples u, rayulp_vec v) {
    return rayulp_triple_tidy(rayulp_triple_plus(
        rayulp_triple_plus(rayulp_triple_times(u.x, v.x), rayulp_triple_times(u.y, v.y)),
        rayulp_triple_times(u.z, v.z)));
}

RAYULP_INLINE rayulp_triples rayulp_triple_cross(rayulp_pairs u, rayulp_vec v) {
    rayulp_triples w;
    w.x = rayulp_triple_minus(rayulp_triple_product(u.y, v.z), rayulp_triple_product(u.z, v.y));
    w.y = rayulp_triple_minus(rayulp_triple_product(u.z, v.x), rayulp_triple_product(u.x, v.z));
    w.z = rayulp_triple_minus(rayulp_triple_product(u.x, v.y), rayulp_triple_product(u.y, v.x));
    return w;
}
