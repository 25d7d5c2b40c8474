// What GLSL has built in, and how C passes vectors and hits.

#ifndef RAYULP_GLSL
struct rayulp_vec {
    rayulp_real x, y, z;
};

RAYULP_INLINE rayulp_word rayulp_to_word(rayulp_real x) {
    rayulp_word word;
    memcpy(&word, &x, sizeof word);
    return word;
}

RAYULP_INLINE rayulp_real rayulp_from_word(rayulp_word word) {
    rayulp_real x;
    memcpy(&x, &word, sizeof x);
    return x;
}

RAYULP_INLINE rayulp_vec rayulp_load(const rayulp_real v[3]) {
    rayulp_vec vec = {v[0], v[1], v[2]};
    return vec;
}

// Every routine ends here.
RAYULP_INLINE int rayulp_report(int is_hit, rayulp_real found, rayulp_real *t) {
    rayulp_require_ieee();
    if (is_hit) {
        *t = found;
    }
    return is_hit;
}
#endif
