// A whole shape takes two passes: its equation in ball arithmetic, and then the solver.
#include "reference/filter/filter.h"

#include "reference/filter/margin_tmpl.h"
#include "reference/filter/strip_tmpl.h"
#include "reference/shapes/all_tmpl.h"

// Returns the lanes whose margin is decided.
INLINE uint64_t estimate_whole(const struct shape *shape, struct form form,
                               struct coefficients *out, double *margin_out) {
    number side = estimate_form(shape_is_flat(shape), &form, out);
    struct margin margin = find_margin(shape->margin, &form, side);
    lanes_store(margin_out, margin.value);
    return lane_mask_bits(margin.is_certain);
}

#define WHOLE_FILTER(name)                                                                         \
    static uint64_t filter_##name(const struct cases *cases, int first,                            \
                                  struct crossing_columns *crossings) {                            \
        struct coefficients strip[STRIP / LANES];                                                  \
        uint64_t has_margin = 0;                                                                   \
        for (int i = 0; i < STRIP && first + i < cases->count; i += LANES) {                       \
            struct form form = LOAD_FORM(name, &cases->column[0][first + i], STRIDE);              \
            has_margin |= estimate_whole(&name##_shape, form, &strip[i / LANES],                   \
                                         &crossings->margin[first + i])                            \
                          << i;                                                                    \
        }                                                                                          \
        return has_margin & STAGE_NAME(solve_strip)(shape_is_flat(&name##_shape), strip, cases,    \
                                                    first, crossings);                             \
    }
EACH_WHOLE_SHAPE(WHOLE_FILTER)

struct row_set STAGE_NAME(filter)(const struct cases *cases, struct crossing_columns *crossings) {
#define WHOLE_ROW(name) filter_##name,
#define BOUNDED_ROW(name) STAGE_NAME(filter_bounded),
    static typeof(&filter_sphere)
        const filters[SHAPES] = {EACH_WHOLE_SHAPE(WHOLE_ROW) EACH_BOUNDED_SHAPE(BOUNDED_ROW)};

    struct row_set undecided = {};
    for (int first = 0; first < cases->count; first += STRIP) {
        uint64_t decided = filters[cases->shape->id](cases, first, crossings);
        undecided.word[first / STRIP] = rows_below(cases->count, first / STRIP) & ~decided;
    }
    return undecided;
}
