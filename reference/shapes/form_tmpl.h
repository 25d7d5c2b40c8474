// What a shape's equation is written with. ARITHMETIC names the header that gives `number`, with
// add, sub, mul, square, half and CONDITIONED. So the oracle, the filter and the floor all work
// from one statement of every equation.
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

INLINE triple triple_at(const number *column) {
    return (triple){column[0], column[1], column[2]};
}

INLINE triple triple_sub(triple u, triple v) {
    return (triple){sub(u.x, v.x), sub(u.y, v.y), sub(u.z, v.z)};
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

// clang-format off
#define VECTOR_COLUMNS(group, power) \
    {group "x", group, power}, {group "y", group, power}, {group "z", group, power}
// clang-format on
