// The form of a case of any shape, and what its signs say of its roots. The arithmetic also has
// `is_unset` and `sign_of`.
#pragma once

#include "reference/crossings.h"
#include "reference/shapes/all_tmpl.h"

// With `a` and the discriminant set, whatever the shape.
static inline struct form form_of(const struct shape *shape, const number value[MAX_COLUMNS]) {
#define FORM_ROW(name) name##_form,
    static struct form (*const forms[SHAPES])(triple, triple,
                                              const number *) = {EACH_SHAPE(FORM_ROW)};
    struct form form = forms[shape->id](triple_at(&value[COLUMN_O]), triple_at(&value[COLUMN_D]),
                                        &value[COLUMN_SHAPE]);
    if (is_unset(form.a)) {
        form.a = number_like(form.h, 0);
    }
    if (is_unset(form.discriminant)) {
        form.discriminant = sub(square(form.h), mul(form.a, form.k));
    }
    return form;
}

// F(t).
INLINE number value_at(const struct form *form, number t) {
    return add(mul(add(mul(form->a, t), add(form->h, form->h)), t), form->k);
}

// The sign of root - t, for the lower (0) or upper (1) root, from the signs of a, F(t) and a t + h.
// t is outside the roots where F has the sign of a.
static inline int side_of_root(int which, int a, int value, int slope) {
    if (a == 0 || value == a) {
        return -value * slope;
    }
    bool is_this_root = value == 0 && slope * a != 1 - 2 * which;
    return is_this_root ? 0 : 2 * which - 1;
}

// A double root counts twice.
INLINE int root_count(const struct form *form) {
    if (sign_of(form->a) == 0) {
        return sign_of(form->h) != 0;
    }
    return sign_of(form->discriminant) >= 0 ? 2 : 0;
}

// The flags of the line, and the facing of each root. F changes sign at every root in turn.
INLINE uint64_t form_flags(const struct form *form) {
    int a = sign_of(form->a);
    int h = sign_of(form->h);
    int at_start = a != 0 ? a : h != 0 ? -h : sign_of(form->k);
    uint64_t flags = at_start < 0 ? LINE_STARTS_INSIDE : at_start == 0 ? LINE_IS_CONTAINED : 0;
    for (int which = 0, count = root_count(form); which < count; which++) {
        uint64_t facing = (at_start > 0) == (which == 0) ? AN_ENTRY : AN_EXIT;
        facing |= count == 2 && sign_of(form->discriminant) == 0 ? A_TANGENT : 0;
        flags |= facing << (which * CROSSING_FLAG_SHIFT);
    }
    return flags;
}
