// Arithmetic in twice the working precision.

// The number hi + lo.
struct rayulp_pair {
    rayulp_real hi, lo;
};

struct rayulp_pairs {
    rayulp_pair x, y, z;
};

RAYULP_INLINE rayulp_pair rayulp_pair_of(rayulp_real hi, rayulp_real lo) {
    rayulp_pair pair;
    pair.hi = hi;
    pair.lo = lo;
    return pair;
}

RAYULP_INLINE rayulp_pairs rayulp_pairs_of(rayulp_pair x, rayulp_pair y, rayulp_pair z) {
    rayulp_pairs pairs;
    pairs.x = x;
    pairs.y = y;
    pairs.z = z;
    return pairs;
}

RAYULP_INLINE rayulp_pair rayulp_either(rayulp_bool condition, rayulp_pair x, rayulp_pair y) {
    return rayulp_pair_of(condition ? x.hi : y.hi, condition ? x.lo : y.lo);
}

// x + y exactly.
RAYULP_INLINE rayulp_pair rayulp_two_sum(rayulp_real x, rayulp_real y) {
    RAYULP_PRECISE rayulp_real hi = x + y;
    RAYULP_PRECISE rayulp_real y_part = hi - x;
    RAYULP_PRECISE rayulp_real lo = (x - (hi - y_part)) + (y - y_part);
    return rayulp_pair_of(hi, lo);
}

// x + y exactly, if x is the larger in size, or zero.
RAYULP_INLINE rayulp_pair rayulp_quick_sum(rayulp_real x, rayulp_real y) {
    RAYULP_PRECISE rayulp_real hi = x + y;
    RAYULP_PRECISE rayulp_real lo = y - (hi - x);
    return rayulp_pair_of(hi, lo);
}

// x y exactly. Neither form has a bare product that rounds, so contraction cannot change it.
#if RAYULP_USE_FMA
RAYULP_INLINE rayulp_pair rayulp_two_product(rayulp_real x, rayulp_real y) {
    RAYULP_PRECISE rayulp_real hi = rayulp_fma(x, y, RAYULP_REAL(0));
    RAYULP_PRECISE rayulp_real lo = rayulp_fma(x, y, -hi);
    return rayulp_pair_of(hi, lo);
}
#else
// Two parts with at most half the digits each.
RAYULP_INLINE rayulp_pair rayulp_split(rayulp_real x) {
    const int dropped = (RAYULP_DIGITS + 1) / 2;
    rayulp_word rounded = rayulp_to_word(x) + (RAYULP_WORD(1) << (dropped - 1));
    rayulp_real hi = rayulp_from_word((rounded >> dropped) << dropped);
    RAYULP_PRECISE rayulp_real lo = x - hi;
    return rayulp_pair_of(hi, lo);
}

RAYULP_INLINE rayulp_pair rayulp_two_product(rayulp_real x, rayulp_real y) {
    rayulp_pair u = rayulp_split(x);
    rayulp_pair v = rayulp_split(y);
    RAYULP_PRECISE rayulp_real middle = u.hi * v.lo + u.lo * v.hi;
    rayulp_pair sum = rayulp_quick_sum(u.hi * v.hi, middle);
    RAYULP_PRECISE rayulp_real lo = sum.lo + u.lo * v.lo;
    return rayulp_pair_of(sum.hi, lo);
}
#endif

// Sums leave lo as it falls. After one that may cancel, this makes it small beside hi again.
RAYULP_INLINE rayulp_pair rayulp_tidy(rayulp_pair x) {
    return rayulp_two_sum(x.hi, x.lo);
}

RAYULP_INLINE rayulp_pair rayulp_negate(rayulp_pair x) {
    return rayulp_pair_of(-x.hi, -x.lo);
}

RAYULP_INLINE rayulp_pair rayulp_plus(rayulp_pair x, rayulp_pair y) {
    rayulp_pair sum = rayulp_two_sum(x.hi, y.hi);
    return rayulp_pair_of(sum.hi, sum.lo + (x.lo + y.lo));
}

RAYULP_INLINE rayulp_pair rayulp_minus(rayulp_pair x, rayulp_pair y) {
    return rayulp_tidy(rayulp_plus(x, rayulp_negate(y)));
}

RAYULP_INLINE rayulp_pair rayulp_times(rayulp_pair x, rayulp_pair y) {
    rayulp_pair product = rayulp_two_product(x.hi, y.hi);
    return rayulp_pair_of(product.hi, product.lo + (x.hi * y.lo + x.lo * y.hi));
}

RAYULP_INLINE rayulp_pair rayulp_times_real(rayulp_pair x, rayulp_real y) {
    rayulp_pair product = rayulp_two_product(x.hi, y);
    return rayulp_pair_of(product.hi, product.lo + x.lo * y);
}

// x - y, for two numbers that agree in their leading bits.
RAYULP_INLINE rayulp_real rayulp_residue(rayulp_pair x, rayulp_pair y) {
    RAYULP_PRECISE rayulp_real residue = (x.hi - y.hi) + (x.lo - y.lo);
    return residue;
}

// These two correct a first guess by one Newton step, so a GPU's rough / and sqrt will do.
RAYULP_INLINE rayulp_pair rayulp_over(rayulp_pair x, rayulp_pair y) {
    RAYULP_PRECISE rayulp_real guess = x.hi / y.hi;
    return rayulp_quick_sum(guess, rayulp_residue(x, rayulp_times_real(y, guess)) / y.hi);
}

RAYULP_INLINE rayulp_pair rayulp_root_of_size(rayulp_pair x) {
    RAYULP_PRECISE rayulp_real guess = rayulp_sqrt(rayulp_abs(x.hi));
    rayulp_real step = rayulp_residue(x, rayulp_two_product(guess, guess)) / (guess + guess);
    return rayulp_pair_of(guess, x.hi > RAYULP_REAL(0) ? step : RAYULP_REAL(0));
}

// o - c exactly.
RAYULP_INLINE rayulp_pairs rayulp_offset(rayulp_vec o, rayulp_vec c) {
    return rayulp_pairs_of(rayulp_two_sum(o.x, -c.x), rayulp_two_sum(o.y, -c.y),
                           rayulp_two_sum(o.z, -c.z));
}

RAYULP_INLINE rayulp_pair rayulp_dot(rayulp_pairs u, rayulp_pairs v) {
    return rayulp_plus(rayulp_plus(rayulp_times(u.x, v.x), rayulp_times(u.y, v.y)),
                       rayulp_times(u.z, v.z));
}

RAYULP_INLINE rayulp_pair rayulp_dot_vec(rayulp_pairs u, rayulp_vec v) {
    return rayulp_plus(rayulp_plus(rayulp_times_real(u.x, v.x), rayulp_times_real(u.y, v.y)),
                       rayulp_times_real(u.z, v.z));
}

RAYULP_INLINE rayulp_pair rayulp_vec_squared(rayulp_vec v) {
    return rayulp_plus(rayulp_plus(rayulp_two_product(v.x, v.x), rayulp_two_product(v.y, v.y)),
                       rayulp_two_product(v.z, v.z));
}

// w x - y z, to twice the precision however far it cancels.
RAYULP_INLINE rayulp_pair rayulp_determinant(rayulp_real w, rayulp_real x, rayulp_real y,
                                             rayulp_real z) {
    rayulp_pair left = rayulp_two_product(w, x);
    rayulp_pair right = rayulp_two_product(y, z);
    return rayulp_minus(rayulp_two_sum(left.hi, -right.hi), rayulp_two_sum(right.lo, -left.lo));
}

RAYULP_INLINE rayulp_pairs rayulp_vec_cross(rayulp_vec u, rayulp_vec v) {
    return rayulp_pairs_of(rayulp_determinant(u.y, v.z, u.z, v.y),
                           rayulp_determinant(u.z, v.x, u.x, v.z),
                           rayulp_determinant(u.x, v.y, u.y, v.x));
}
