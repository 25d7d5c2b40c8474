// The true hit of a form whose numbers may be longer than a double, in solution_tmpl.h's
// arithmetic.
#pragma once

#include "reference/floor/solution_tmpl.h"
#include "reference/pick.h"

struct reading {
    struct form form;
    bool is_hit;
    number t;
    uint64_t flags; // of the hit's crossing; zero for a hit at t_min inside a solid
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

static inline struct reading first_hit(struct form form, const struct bound bounds[2],
                                       struct contract contract) {
    struct solution solution = solution_of(form);
    uint64_t flags = form_flags(&form);
    for (int which = 0; which < solution.root_count; which++) {
        flags |= crossing_place(side_of(&form, which, bounds[0]), side_of(&form, which, bounds[1]))
                 << (which * CROSSING_FLAG_SHIFT);
    }
    struct pick pick = contract_pick(contract, (lane_bits){flags});
    for (int which = 0; which < solution.root_count; which++) {
        if (pick.is_chosen[which][0]) {
            return (struct reading){form, true, solution.root[which],
                                    flags >> (which * CROSSING_FLAG_SHIFT)};
        }
    }
    // A hit at minus infinity has no t to move.
    bool is_at_start = pick.is_at_start[0] && isfinite(bounds[0].rounded);
    return (struct reading){form, is_at_start, bounds[0].exact, 0};
}

// With the bounds of a case.
static inline struct reading first_hit_of_case(struct form form, const struct ray_case *one,
                                               struct contract contract) {
    struct bound bounds[2];
    for (int end = 0; end < 2; end++) {
        double bound = one->value[COLUMN_T_MIN + end];
        bounds[end] = (struct bound){bound, number_like(form.h, isinf(bound) ? 0 : bound)};
    }
    return first_hit(form, bounds, contract);
}
