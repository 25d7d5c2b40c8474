// A bounded shape takes three passes: its forms and margin in ball arithmetic, the solver for each
// form, and then the choice among their roots.
#define SHARES "reference/filter/shares_tmpl.h"

#include "reference/filter/clip_tmpl.h"
#include "reference/shapes/margins_tmpl.h"

typedef struct coefficients form_strip[STRIP / LANES];

// A flat surface's margin says all that its clips would.
INLINE int forms_to_solve(const struct shape *shape) {
    return shape_is_flat(shape) ? 1 : shape->form_count;
}

// Not a loop, since what is known of a ball at compile time must stay known.
INLINE void estimate_forms(const struct shape *shape, struct form *form, form_strip *strip,
                           int place) {
    static_assert(MAX_FORMS == 7);
#define ESTIMATE(i)                                                                                \
    if ((i) < forms_to_solve(shape)) {                                                             \
        estimate_form(shape->forms[i].is_flat, &form[i], &strip[i][place]);                        \
    }
    ESTIMATE(0) ESTIMATE(1) ESTIMATE(2) ESTIMATE(3) ESTIMATE(4) ESTIMATE(5) ESTIMATE(6)
#undef ESTIMATE
}

#define ESTIMATOR(name)                                                                            \
    static void estimate_##name(const struct cases *cases, int first, form_strip *strip,           \
                                double *margin) {                                                  \
        for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {                       \
            const double *row = &cases->column[0][first + i];                                      \
            struct form form[MAX_FORMS];                                                           \
            name##_forms(LOAD_CASE(row, STRIDE), form);                                            \
            estimate_forms(&name##_shape, form, strip, i / LANES);                                 \
            lanes_store(&margin[first + i], share_cut(name##_margin(LOAD_CASE(row, STRIDE))));     \
        }                                                                                          \
    }
EACH_BOUNDED_SHAPE(ESTIMATOR)

// A miss may be decided without some of the numbers, so they are looked at here. Any other invalid
// case makes a divisor of the margin zero, which the first stages cannot decide.
INLINE lane_mask check_numbers(const struct cases *cases, struct clipping *clipping) {
    const struct shape *shape = cases->shape;
    lanes nil = {};
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (!column_is_bound(column)) {
            nil += 0 * lanes_load(&cases->column[column][clipping->row]);
        }
    }
    lane_mask is_valid = clipping->has_interior = nil == 0;
    for (int axis = 0; axis < 3 && shape->corner_column != NO_COLUMN; axis++) {
        lanes lo = lanes_load(&cases->column[shape->corner_column + axis][clipping->row]);
        lanes hi = lanes_load(&cases->column[shape->corner_column + 3 + axis][clipping->row]);
        is_valid &= lo <= hi;
        clipping->has_interior &= lo < hi;
    }
    return is_valid;
}

INLINE void hand_on(const struct clipped *clipped, const struct clipping *clipping,
                    struct crossing_columns *crossings) {
    int row = clipping->row;
    lane_bits flags = clipped->line_flags;
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        lanes_store(&crossings->t[i][row], clipped->crossing[i].t);
        lanes_store(&crossings->remainder[i][row], clipped->crossing[i].remainder);
        flags |= clipped->crossing[i].flags << (i * CROSSING_FLAG_SHIFT);
    }
    memcpy(&crossings->flags[row], &flags, sizeof flags);
    lane_mask has_none = lanes_abs(clipping->margin) == (double)INFINITY;
    lanes_store(&crossings->margin[row], (lanes)((lane_mask)clipping->margin | has_none));
}

uint64_t STAGE_NAME(filter_bounded)(const struct cases *cases, int first,
                                    struct crossing_columns *crossings) {
#define ROW(name) [SHAPE_##name] = estimate_##name,
    static typeof(&estimate_box) const estimators[SHAPES] = {EACH_BOUNDED_SHAPE(ROW)};
    const struct shape *shape = cases->shape;
    form_strip strip[MAX_FORMS];
    estimators[shape->id](cases, first, strip, crossings->margin);

    struct crossing_columns roots[MAX_FORMS];
    uint64_t has_roots = UINT64_MAX;
    for (int i = 0; i < forms_to_solve(shape); i++) {
        has_roots &=
            STAGE_NAME(solve_strip)(shape->forms[i].is_flat, strip[i], cases, first, &roots[i]);
    }

    uint64_t decided = 0;
    for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {
        struct clipping clipping = {.shape = shape,
                                    .form = roots,
                                    .row = first + i,
                                    .margin = lanes_load(&crossings->margin[first + i]),
                                    .has_roots = lane_mask_of_bits(has_roots >> i)};
        lane_mask is_valid = check_numbers(cases, &clipping);
        struct clipped clipped = clip(&clipping);
        hand_on(&clipped, &clipping, crossings);
        decided |= lane_mask_bits(clipped.is_certain & is_valid) << i;
    }
    return decided;
}
