#define ARITHMETIC "harness/rays/plain_arithmetic.h"

#include "harness/rays/normals.h"

#include "reference/shapes/all_tmpl.h"

#include <stddef.h>

INLINE triple unit_axis(int axis) {
    return (triple){lanes_of(axis == 0), lanes_of(axis == 1), lanes_of(axis == 2)};
}

INLINE vec vec_at(const number *column) {
    return (vec){column[0], column[1], column[2]};
}

// From the shape's own equation. Along a unit axis, h is half that part of the gradient; the
// compiler drops the rest of the form.
INLINE vec gradient_of(typeof(&sphere_form) form, vec point, const number *column) {
    triple p = {point.x, point.y, point.z};
    return (vec){form(p, unit_axis(0), column).h, form(p, unit_axis(1), column).h,
                 form(p, unit_axis(2), column).h};
}

// A piece of a convex solid. A point belongs to the one that it is furthest outside, which holds
// for a point that rounding has taken off the surface too.
struct piece {
    lanes height;
    vec normal;
};

INLINE struct piece outer_of(struct piece x, struct piece y) {
    lane_mask is_y = y.height > x.height;
    return (struct piece){lanes_select(is_y, y.height, x.height),
                          vec_select(is_y, y.normal, x.normal)};
}

INLINE struct piece slab_face(lanes x, lanes lo, lanes hi, vec axis) {
    return outer_of((struct piece){lo - x, vec_scale(lanes_of(-1), axis)},
                    (struct piece){x - hi, axis});
}

INLINE vec box_normal(vec p, const number *column) {
    struct piece x = slab_face(p.x, column[0], column[3], (vec){.x = lanes_of(1)});
    struct piece y = slab_face(p.y, column[1], column[4], (vec){.y = lanes_of(1)});
    struct piece z = slab_face(p.z, column[2], column[5], (vec){.z = lanes_of(1)});
    return outer_of(outer_of(x, y), z).normal;
}

// A point against the segment ab. The axis is zero if a equals b.
struct axial_point {
    vec axis, from_a;
    lanes length, height;
};

INLINE struct axial_point axial_point(vec p, const number *column) {
    vec u = vec_sub(vec_at(column + 3), vec_at(column));
    vec axis = vec_select(vec_largest(u) > 0, vec_unit_of_any(u), u);
    vec from_a = vec_sub(p, vec_at(column));
    return (struct axial_point){axis, from_a, vec_dot(u, axis), vec_dot(from_a, axis)};
}

INLINE vec capsule_normal(vec p, const number *column) {
    struct axial_point at = axial_point(p, column);
    return vec_step(at.from_a, -lanes_min(lanes_max(at.height, lanes_of(0)), at.length), at.axis);
}

INLINE vec capped_normal(vec p, const number *column, lanes ra, lanes rb) {
    struct axial_point at = axial_point(p, column);
    vec across = vec_step(at.from_a, -at.height, at.axis);
    vec outward = vec_unit_of_any(across);
    vec normal = vec_unit_of_any(vec_step(vec_scale(at.length, outward), ra - rb, at.axis));
    // On the axis the side's height is NaN, and a cap is taken.
    struct piece side = {vec_dot(vec_step(at.from_a, -ra, outward), normal), normal};
    return outer_of(slab_face(at.height, lanes_of(0), at.length, at.axis), side).normal;
}

INLINE vec outward_at(enum shape_id id, typeof(&sphere_form) form, vec p, const number *column) {
    switch (id) {
    case SHAPE_box:
        return box_normal(p, column);
    case SHAPE_capsule:
        return capsule_normal(p, column);
    case SHAPE_capped_cylinder:
        return capped_normal(p, column, lanes_abs(column[6]), lanes_abs(column[6]));
    case SHAPE_capped_cone:
        return capped_normal(p, column, lanes_abs(column[6]), lanes_abs(column[7]));
    default:
        return gradient_of(form, p, column);
    }
}

INLINE void find_with(enum shape_id id, typeof(&sphere_form) form, const struct cases *cases,
                      struct vectors *points) {
    for (int row = 0; row < cases->count; row += LANES) {
        number column[MAX_SHAPE_COLUMNS];
        for (int i = 0; i < MAX_SHAPE_COLUMNS; i++) {
            column[i] = lanes_load(&cases->column[COLUMN_SHAPE + i][row]);
        }
        double *point = &points->axis[0][row];
        vec_store(point, vec_unit_of_any(outward_at(id, form, vec_load(point), column)));
    }
}

void VECTOR_NAME(normals_find)(const struct cases *cases, struct vectors *points) {
#define CASE(name)                                                                                 \
    case SHAPE_##name:                                                                             \
        find_with(SHAPE_##name, name##_form, cases, points);                                       \
        break;

    switch (cases->shape->id) {
        EACH_SHAPE(CASE)
    default:
        unreachable();
    }
}
