// Two passes over a batch: the shape's equation in ball arithmetic, then the one solver. Kept
// apart, each loop is short enough for the processor to overlap its iterations.
#include "reference/filter/filter.h"

#include "reference/filter/load_tmpl.h"
#include "reference/filter/margin_tmpl.h"
#include "reference/shapes/all_tmpl.h"

constexpr int STRIP = 64; // rows per pass: one word of a row_set

struct coefficients {
    struct estimate a, h, k, discriminant;
    lane_mask has_margin;
};

INLINE void estimate_form(const struct shape *shape, struct form form, struct coefficients *out,
                          double *margin_out) {
    number side;
    form.h = tidy(form.h);
    form.k = tidy(form.k);
    if (shape_is_flat(shape)) {
        side = form.h;
    } else {
        form.a = tidy(form.a);
        side = tidy(form.discriminant.limbs > 0 ? form.discriminant
                                                : sub(square(form.h), mul(form.a, form.k)));
        out->a = estimate_of(form.a);
        out->discriminant = estimate_of(side);
    }
    out->h = estimate_of(form.h);
    out->k = estimate_of(form.k);
    struct margin margin = find_margin(shape->margin, &form, side);
    lanes_store(margin_out, margin.value);
    out->has_margin = margin.is_certain;
}

INLINE lane_bits flag_where(lane_mask condition, uint64_t flag) {
    return (lane_bits)condition & flag;
}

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

// Rounding keeps order, so a root lies on the same side of a bound as its t, unless they are equal.
INLINE void hand_on(struct solution *solution, int which, const struct cases *cases, int row,
                    struct crossing_columns *crossings) {
    struct rounded_root root = solution->root[which];
    lane_mask exists = solution->exists[which];
    lanes t_min = lanes_load(&cases->column[COLUMN_T_MIN][row]);
    lanes t_max = lanes_load(&cases->column[COLUMN_T_MAX][row]);
    lane_bits flags = CROSSING_EXISTS | flag_where(root.t > t_min, CROSSING_ABOVE_MIN) |
                      flag_where(root.t < t_max, CROSSING_BELOW_MAX);
    lane_mask is_entry = which == 0 ? ~solution->starts_inside : solution->starts_inside;
    flags |= flag_where(is_entry, AN_ENTRY) | flag_where(~is_entry, AN_EXIT) |
             flag_where(solution->is_double, A_TANGENT);
    lane_mask is_placed = (root.t != t_min) & (root.t != t_max);
    if (IS_CAREFUL) {
        lane_mask is_nil = root.t == 0;
        flags |= flag_where(is_nil, CROSSING_IS_ZERO) |
                 flag_where(root.t == t_min, CROSSING_AT_MIN) |
                 flag_where(root.t == t_max, CROSSING_AT_MAX);
        is_placed |= is_nil;
    }
    solution->flags |= (flags & (lane_bits)exists) << (which * CROSSING_FLAG_SHIFT);
    solution->is_certain &= ~exists | (root.is_certain & is_placed);
    lanes_store(&crossings->t[which][row],
                (lanes)((lane_mask)root.t | ~exists)); // all ones is a NaN
    lanes_store(&crossings->remainder[which][row], lanes_where(exists, root.remainder));
}

// Returns the rows of the strip that are decided.
INLINE uint64_t solve_strip(bool is_flat, const struct coefficients *strip,
                            const struct cases *cases, int first,
                            struct crossing_columns *crossings) {
    bool with_remainder = IS_WIDE || (IS_CAREFUL && precision_is_wide(cases->precision));
    uint64_t decided = 0;
    for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {
        const struct coefficients *c = &strip[i / LANES];
        struct solution solution =
            is_flat ? solve_flat(c, with_remainder) : solve_curved(c, with_remainder);
        solution.flags = flag_where(solution.starts_inside, LINE_STARTS_INSIDE) |
                         flag_where(solution.is_contained, LINE_IS_CONTAINED);
        hand_on(&solution, 0, cases, first + i, crossings);
        hand_on(&solution, 1, cases, first + i, crossings);
        memcpy(&crossings->flags[first + i], &solution.flags, sizeof solution.flags);
        decided |= lane_mask_bits(solution.is_certain & c->has_margin) << i;
    }
    return decided;
}

typedef void strip_estimator(const struct cases *cases, int first, struct coefficients *strip,
                             double *margin);

#define ESTIMATOR(name)                                                                            \
    static void estimate_##name(const struct cases *cases, int first, struct coefficients *strip,  \
                                double *margin) {                                                  \
        for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {                       \
            struct form form = LOAD_FORM(name, &cases->column[0][first + i], STRIDE);              \
            estimate_form(&name##_shape, form, &strip[i / LANES], &margin[first + i]);             \
        }                                                                                          \
    }
EACH_SHAPE(ESTIMATOR)

struct row_set VECTOR_NAME(PASTE(filter, FILTER_STAGE))(const struct cases *cases,
                                                        struct crossing_columns *crossings) {
#define ROW(name) estimate_##name,
    static strip_estimator *const estimators[SHAPES] = {EACH_SHAPE(ROW)};

    struct row_set undecided = {};
    for (int first = 0; first < cases->count; first += STRIP) {
        struct coefficients strip[STRIP / LANES];
        estimators[cases->shape->id](cases, first, strip, crossings->margin);
        uint64_t decided = shape_is_flat(cases->shape)
                               ? solve_strip(true, strip, cases, first, crossings)
                               : solve_strip(false, strip, cases, first, crossings);
        undecided.word[first / STRIP] = rows_below(cases->count, first / STRIP) & ~decided;
    }
    return undecided;
}
