// The true hit of a case whose numbers may be longer than a double, in solution_tmpl.h's
// arithmetic.
#pragma once

#include "reference/pick.h"
#include "reference/shapes/meeting_tmpl.h"

struct reading {
    struct meeting meeting;
    bool is_hit;
    number t;
    int form;       // of the hit's crossing, else of the first crossing, else 0
    uint64_t flags; // of the hit's crossing. A hit at t_min inside a solid has only its touch
};

// t_min or t_max.
struct bound {
    double rounded; // it is zero or infinite only if the bound is
    number exact;   // unless it is infinite
};

// The sign of root - bound. A rounded root may tie with a bound that the real one misses, so this
// goes by F there.
static inline int side_of(const struct form *form, int which, struct bound bound) {
    if (isinf(bound.rounded)) {
        return bound.rounded < 0 ? 1 : -1;
    }
    bool is_zero = bound.rounded == 0;
    int value = sign_of(is_zero ? form->k : value_at(form, bound.exact));
    int slope = sign_of(is_zero ? form->h : add(mul(form->a, bound.exact), form->h));
    return side_of_root(which, sign_of(form->a), value, slope);
}

static inline struct reading first_hit(const struct outline *outline, const struct bound bounds[2],
                                       struct contract contract) {
    struct meeting meeting = meeting_of(outline);
    for (int i = 0; i < meeting.count; i++) {
        const struct form *form = &outline->form[meeting.crossing[i].form];
        int which = meeting.crossing[i].which;
        meeting.flags |=
            crossing_place(side_of(form, which, bounds[0]), side_of(form, which, bounds[1]))
            << (i * CROSSING_FLAG_SHIFT);
    }
    struct pick pick = contract_pick(contract, (lane_bits){meeting.flags});
    for (int i = 0; i < meeting.count; i++) {
        struct root root = meeting.crossing[i];
        if (pick.is_chosen[i][0]) {
            return (struct reading){meeting, true,
                                    solution_of(outline->form[root.form]).root[root.which],
                                    root.form, meeting.flags >> (i * CROSSING_FLAG_SHIFT)};
        }
    }
    // A hit at minus infinity has no t to move.
    bool is_at_start = pick.is_at_start[0] && isfinite(bounds[0].rounded);
    return (struct reading){meeting, is_at_start, bounds[0].exact, meeting.crossing[0].form,
                            (meeting.flags & LINE_ONLY_TOUCHES) != 0 ? CROSSING_IS_TOUCH : 0};
}

// With the bounds of a case.
static inline struct reading first_hit_of_case(const struct outline *outline,
                                               const struct ray_case *one,
                                               struct contract contract) {
    struct bound bounds[2];
    for (int end = 0; end < 2; end++) {
        double bound = one->value[COLUMN_T_MIN + end];
        bounds[end] =
            (struct bound){bound, number_like(outline->form[0].h, isinf(bound) ? 0 : bound)};
    }
    return first_hit(outline, bounds, contract);
}

// Moving the corners of a flat box can leave none.
static inline bool has_crossed_corners(const struct shape *shape, const number value[MAX_COLUMNS]) {
    for (int i = shape->corner_column;
         i < shape->corner_column + 3 && shape->corner_column != NO_COLUMN; i++) {
        if (sign_of(sub(value[i + 3], value[i])) < 0) {
            return true;
        }
    }
    return false;
}
