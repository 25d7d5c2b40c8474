// The one solver: from a form's coefficients to its roots, and where they lie.
#include "reference/filter/strip_tmpl.h"

// What is known of the roots of one vector of cases.
struct solution {
    struct rounded_root root[2];
    lane_mask exists[2];
    lane_mask starts_inside, is_double, is_contained;
    lane_bits flags;
    lane_mask is_certain;
};

// a = 0: one root k / q with q = -2 h, unless h = 0 too.
INLINE lane_mask starts_inside_when_linear(const struct coefficients *c) {
    return (c->h.hi > 0) | (is_zero(c->h) & (c->k.hi < 0));
}

INLINE struct solution solve_flat(const struct coefficients *c, bool with_remainder) {
    struct estimate q = {-2 * c->h.hi, -2 * c->h.lo, 2 * c->h.error};
    return (struct solution){
        .root = {round_quotient(c->k, q, with_remainder)},
        .exists = {~is_zero(c->h)},
        .starts_inside = starts_inside_when_linear(c),
        .is_contained = is_zero(c->h) & is_zero(c->k),
        .is_certain = (is_moderate(q) | is_zero(q)) & (is_moderate(c->k) | is_zero(c->k)),
    };
}

INLINE struct rounded_root select_root(lane_mask condition, struct rounded_root yes,
                                       struct rounded_root no) {
    return (struct rounded_root){lanes_select(condition, yes.t, no.t),
                                 lanes_select(condition, yes.remainder, no.remainder),
                                 lanes_select(condition, yes.side, no.side),
                                 (condition & yes.is_certain) | (~condition & no.is_certain)};
}

INLINE struct solution solve_curved(const struct coefficients *c, bool with_remainder) {
    struct estimate q = estimate_q(c->h, c->discriminant);
    struct rounded_root q_over_a = round_quotient(q, c->a, with_remainder);
    struct rounded_root k_over_q = round_quotient(c->k, q, with_remainder);

    lane_mask is_linear = is_zero(c->a);
    lane_mask is_touching = is_zero(c->discriminant);
    lane_mask is_double = is_touching & ~is_linear;
    lane_mask has_two = c->discriminant.hi > 0;
    lane_mask q_is_lower = (lanes_times_sign(c->a.hi, c->h.hi) > 0) | is_double;
    lane_mask has_discriminant =
        has_sign(c->discriminant) & (lanes_abs(c->discriminant.hi) > 0x1p-800);

    struct solution solution = {
        .root = {select_root(q_is_lower, q_over_a, k_over_q),
                 select_root(q_is_lower & ~is_double, k_over_q, q_over_a)},
        .exists = {has_two | is_double, (has_two & ~is_linear) | is_double},
        .starts_inside = (c->a.hi < 0) | (is_linear & starts_inside_when_linear(c)),
        .is_double = is_double,
        .is_contained = is_linear & is_zero(c->h) & is_zero(c->k),
        .is_certain = (is_moderate(c->a) | (is_linear & (has_sign(c->h) | is_zero(c->h)))) &
                      (is_moderate(c->k) | is_zero(c->k)) & (has_discriminant | is_touching) &
                      (is_moderate(q) | is_zero(q) | (c->discriminant.hi < 0)),
    };
    return solution;
}

INLINE number ball_from(struct estimate x) {
    return widen((number){.hi = x.hi, .mid = x.lo, .limbs = 2, .degree = 2}, x.error * 0x1p53);
}

// Whether F(t) = 0, with nothing rounded.
INLINE lane_mask is_exact_root(bool is_flat, const struct coefficients *c, lanes t) {
    number slope = add(ball_from(c->h), ball_from(c->h));
    slope = is_flat ? slope : add(mul(ball_from(c->a), ball_of(t)), slope);
    return is_zero(estimate_of(add(mul(slope, ball_of(t)), ball_from(c->k))));
}

// Where the root lies against the bounds, and against t if that is a turning point.
struct place {
    lane_bits flags;
    lane_mask is_known;
};

// Rounding keeps order, so a root lies on the same side of a double as its t does, unless they are
// equal. Only the careful stage goes on from there.
INLINE struct place place_root(bool is_flat, const struct coefficients *c,
                               const struct solution *solution, int which, lanes t_min,
                               lanes t_max) {
    lanes t = solution->root[which].t;
    lane_mask is_turning = is_turning_point(t);
    struct place place = {CROSSING_EXISTS | flag_where(t > t_min, CROSSING_ABOVE_MIN) |
                              flag_where(t < t_max, CROSSING_BELOW_MAX),
                          (t != t_min) & (t != t_max) & ~is_turning};
    if (!IS_CAREFUL || lane_mask_bits(solution->exists[which] & ~place.is_known) == 0) {
        return place;
    }
    // If both roots round to t, it is not known which of them F(t) = 0 speaks of.
    lane_mask is_alone =
        ~solution->exists[1] | solution->is_double | (solution->root[0].t != solution->root[1].t);
    lane_mask is_exact = (t == 0) | (is_alone & is_exact_root(is_flat, c, t));
    lanes side = solution->root[which].side;
    lanes outward = lanes_times_sign(side, t);
    place.flags |= flag_where(t == 0, CROSSING_IS_ZERO) |
                   flag_where((t == t_min) & is_exact, CROSSING_AT_MIN) |
                   flag_where((t == t_max) & is_exact, CROSSING_AT_MAX) |
                   flag_where((t == t_min) & (side > 0), CROSSING_ABOVE_MIN) |
                   flag_where((t == t_max) & (side < 0), CROSSING_BELOW_MAX) |
                   flag_where(is_turning & (outward < 0), CROSSING_IS_NEARER) |
                   flag_where(is_turning & (outward > 0), CROSSING_IS_FURTHER);
    place.is_known |= is_exact | (side != 0);
    return place;
}

INLINE void hand_on(bool is_flat, const struct coefficients *c, struct solution *solution,
                    int which, const struct cases *cases, int row,
                    struct crossing_columns *crossings) {
    struct rounded_root root = solution->root[which];
    lane_mask exists = solution->exists[which];
    struct place place =
        place_root(is_flat, c, solution, which, lanes_load(&cases->column[COLUMN_T_MIN][row]),
                   lanes_load(&cases->column[COLUMN_T_MAX][row]));
    lane_mask is_entry = which == 0 ? ~solution->starts_inside : solution->starts_inside;
    lane_bits flags = place.flags | flag_where(is_entry, AN_ENTRY) |
                      flag_where(~is_entry, AN_EXIT) | flag_where(solution->is_double, A_TANGENT);
    solution->flags |= (flags & (lane_bits)exists) << (which * CROSSING_FLAG_SHIFT);
    solution->is_certain &= ~exists | (root.is_certain & place.is_known);
    lanes_store(&crossings->t[which][row],
                (lanes)((lane_mask)root.t | ~exists)); // all ones is a NaN
    lanes_store(&crossings->remainder[which][row], lanes_where(exists, root.remainder));
}

INLINE uint64_t solve_all(bool is_flat, const struct coefficients *strip, const struct cases *cases,
                          int first, struct crossing_columns *crossings) {
    bool with_remainder = IS_WIDE || (IS_CAREFUL && precision_is_wide(cases->precision));
    uint64_t decided = 0;
    for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {
        const struct coefficients *c = &strip[i / LANES];
        struct solution solution =
            is_flat ? solve_flat(c, with_remainder) : solve_curved(c, with_remainder);
        solution.flags = flag_where(solution.starts_inside, LINE_STARTS_INSIDE) |
                         flag_where(solution.is_contained, LINE_IS_CONTAINED);
        hand_on(is_flat, c, &solution, 0, cases, first + i, crossings);
        hand_on(is_flat, c, &solution, 1, cases, first + i, crossings);
        memcpy(&crossings->flags[first + i], &solution.flags, sizeof solution.flags);
        decided |= lane_mask_bits(solution.is_certain) << i;
    }
    return decided;
}

uint64_t STAGE_NAME(solve_strip)(bool is_flat, const struct coefficients *strip,
                                 const struct cases *cases, int first,
                                 struct crossing_columns *crossings) {
    return is_flat ? solve_all(true, strip, cases, first, crossings)
                   : solve_all(false, strip, cases, first, crossings);
}
