// What a shape's equation is written with. ARITHMETIC names the header that gives `number`, with
// add, sub, mul, square, half, absolute, is_unset and CONDITIONED. So the oracle, the filter and
// the floor all work from one statement of every equation.
#pragma once

#ifndef ARITHMETIC
#error "a source that uses the shapes' templates starts by defining ARITHMETIC"
#endif
#include ARITHMETIC

#include "reference/shape.h"
#include "reference/shapes/bounds.h"
#include "reference/vector_set.h"

// F(o + t d) = a t^2 + 2 h t + k. A flat shape leaves `a` unset.
struct form {
    number a, h, k;
    number margin_scale; // see enum margin_kind
    // h^2 - a k, rearranged so that it does not cancel on far rays. It may be left unset.
    number discriminant;
};

typedef struct {
    number x, y, z;
} triple;

INLINE number negative(number x) {
    return sub(number_like(x, 0), x);
}

INLINE number discriminant_of(const struct form *form) {
    return is_unset(form->discriminant) ? sub(square(form->h), mul(form->a, form->k))
                                        : form->discriminant;
}

INLINE triple triple_at(const number *column) {
    return (triple){column[0], column[1], column[2]};
}

INLINE triple triple_sub(triple u, triple v) {
    return (triple){sub(u.x, v.x), sub(u.y, v.y), sub(u.z, v.z)};
}

INLINE triple triple_scale(number s, triple v) {
    return (triple){mul(s, v.x), mul(s, v.y), mul(s, v.z)};
}

INLINE number dot(triple u, triple v) {
    return add(add(mul(u.x, v.x), mul(u.y, v.y)), mul(u.z, v.z));
}

INLINE number length_squared(triple v) {
    return add(add(square(v.x), square(v.y)), square(v.z));
}

INLINE triple cross(triple u, triple v) {
    return (triple){sub(mul(u.y, v.z), mul(u.z, v.y)), sub(mul(u.z, v.x), mul(u.x, v.z)),
                    sub(mul(u.x, v.y), mul(u.y, v.x))};
}

// Of (P - p).n.
INLINE struct form half_space_form(triple o, triple d, triple p, triple n) {
    return (struct form){.h = half(dot(d, n)), .k = dot(triple_sub(o, p), n)};
}

// A bounded shape defines NAME_forms, which fills in all of them. This gives the first alone.
#define FIRST_FORM(name)                                                                           \
    INLINE struct form name##_form(triple o, triple d, const number *column) {                     \
        struct form form[MAX_FORMS];                                                               \
        name##_forms(o, d, column, form);                                                          \
        return form[0];                                                                            \
    }

// clang-format off
#define VECTOR_COLUMNS(group, power) \
    {group "x", group, power}, {group "y", group, power}, {group "z", group, power}
// clang-format on
