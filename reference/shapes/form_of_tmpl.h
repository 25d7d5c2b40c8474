// The forms of a case of any shape, and what their signs say of their roots. The arithmetic also
// has `sign_of`.
#pragma once

#include "reference/crossings.h"
#include "reference/shapes/all_tmpl.h"

// Sets `a` and the discriminant, if the shape has not.
INLINE void form_complete(struct form *form) {
    if (is_unset(form->a)) {
        form->a = number_like(form->h, 0);
    }
    form->discriminant = discriminant_of(form);
}

// All of a case's forms.
struct outline {
    const struct shape *shape;
    struct form form[MAX_FORMS];
};
// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it supposes a shape with no columns
static inline void outline_of(const struct shape *shape, const number value[MAX_COLUMNS],
                              struct outline *outline) {
#define WHOLE_ROW(name) [SHAPE_##name] = name##_form,
#define BOUNDED_ROW(name) [SHAPE_##name] = name##_forms,
    static typeof(&sphere_form) const whole[SHAPES] = {EACH_WHOLE_SHAPE(WHOLE_ROW)};
    static typeof(&box_forms) const bounded[SHAPES] = {EACH_BOUNDED_SHAPE(BOUNDED_ROW)};
    triple o = triple_at(&value[COLUMN_O]);
    triple d = triple_at(&value[COLUMN_D]);
    outline->shape = shape;
    if (shape_is_bounded(shape)) {
        bounded[shape->id](o, d, &value[COLUMN_SHAPE], outline->form);
    } else {
        outline->form[0] = whole[shape->id](o, d, &value[COLUMN_SHAPE]);
    }
    for (int i = 0; i < shape->form_count; i++) {
        form_complete(&outline->form[i]);
    }
} // NOLINTEND(clang-analyzer-core.CallAndMessage)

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
