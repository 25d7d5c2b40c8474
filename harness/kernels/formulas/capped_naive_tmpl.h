// The capsule, capped cylinder and capped cone of most shaders, by the methods that Quilez lists:
// the side's entering root from dot products, and one end.
// They assume a unit direction and find only the entry. They take a tangent to the side but not
// every touch of an end. From afar h^2 and a k cancel, and the outline dissolves. Along the axis a
// cancels, and the capsule and cylinder divide by it. The cone tries an end only from beyond its
// plane, so it misses one that lies behind the origin.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

struct axis_products {
    vec3 f, u; // o - a and b - a
    real uu, fu, du;
};

INLINE struct axis_products axis_products(struct ray ray, const struct columns *shape) {
    vec3 f = sub(ray.o, vec3_at(shape, 0));
    vec3 u = sub(vec3_at(shape, 3), vec3_at(shape, 0));
    return (struct axis_products){f, u, dot(u, u), dot(f, u), dot(ray.d, u)};
}

struct side_entry {
    struct quadratic side;
    real s, t;
    real height; // along the axis: 0 at a, and u.u at b
    int is_between_ends;
};

INLINE struct side_entry enter_side(struct axis_products axis, struct quadratic side) {
    real s = STEP(s, real_sqrt(discriminant(named(side))));
    real t = (-side.h - s) / side.a;
    real height = axis.fu + t * axis.du;
    return (struct side_entry){side, s, t, height, (height > 0) & (height < axis.uu)};
}

INLINE struct side_entry enter_tube(struct ray ray, struct axis_products axis, real r) {
    struct quadratic side = {axis.uu - axis.du * axis.du,
                             axis.uu * dot(axis.f, ray.d) - axis.fu * axis.du,
                             axis.uu * dot(axis.f, axis.f) - axis.fu * axis.fu - r * r * axis.uu};
    struct side_entry entry = enter_side(axis, side);
    IMPLIED_STEP(t0, entry.t);
    return entry;
}

INLINE struct hit capsule_naive(struct ray ray, const struct columns *shape) {
    struct axis_products axis = axis_products(ray, shape);
    real r = shape->at[6];
    struct side_entry entry = enter_tube(ray, axis, r);
    vec3 f = vec3_if(entry.height <= 0, axis.f, sub(ray.o, vec3_at(shape, 3)));
    real h = dot(f, ray.d);
    real end_discriminant = h * h - (dot(f, f) - r * r);
    int meets_end = (entry.s >= 0) & (end_discriminant > 0);
    real t = entry.is_between_ends ? entry.t : -h - real_sqrt(end_discriminant);
    return (struct hit){(entry.is_between_ends | meets_end) & is_within(ray, t), t};
}

INLINE struct hit capped_cylinder_naive(struct ray ray, const struct columns *shape) {
    struct axis_products axis = axis_products(ray, shape);
    struct side_entry entry = enter_tube(ray, axis, shape->at[6]);
    real end_t = ((entry.height < 0 ? 0 : axis.uu) - axis.fu) / axis.du;
    int meets_end = real_abs(entry.side.h + entry.side.a * end_t) < entry.s;
    real t = entry.is_between_ends ? entry.t : end_t;
    return (struct hit){(entry.is_between_ends | meets_end) & is_within(ray, t), t};
}

INLINE struct hit capped_cone_naive(struct ray ray, const struct columns *shape) {
    struct axis_products axis = axis_products(ray, shape);
    real ra = real_abs(shape->at[6]);
    real rb = real_abs(shape->at[7]);
    real uu = axis.uu;
    real fu = axis.fu;
    real du = axis.du;
    real taper = ra - rb;
    real slant = uu + taper * taper;
    struct quadratic side = {
        uu * uu - du * du * slant,
        uu * uu * dot(axis.f, ray.d) - fu * du * slant + uu * ra * (taper * du),
        uu * uu * dot(axis.f, axis.f) - fu * fu * slant + uu * ra * (taper * fu * 2 - uu * ra)};
    struct side_entry entry = enter_side(axis, side);

    vec3 from_b = sub(ray.o, vec3_at(shape, 3));
    real past_b = dot(from_b, axis.u);
    real height = fu < 0 ? fu : past_b;
    real r = fu < 0 ? ra : rb;
    // The point in the end's plane, from its centre, times d.u.
    vec3 point = sub(scale(du, vec3_if(fu < 0, axis.f, from_b)), scale(height, ray.d));
    int meets_end = ((fu < 0) | (past_b > 0)) & (dot(point, point) < r * r * du * du);
    real t = meets_end ? -height / du : entry.t;
    return (struct hit){(entry.is_between_ends | meets_end) & is_within(ray, t), t};
}

#define SHADER_FORMULA(shape_name)                                                                 \
    FORMULA(shape_name##_naive, .name = "naive", .shape = SHAPE_##shape_name, .is_default = true,  \
            .contract = {.faces = FACES_FRONT, .touch = TOUCH_EITHER, .needs_unit = true},         \
            .summary = "the side's entering root and one end, as in most shaders")

SHADER_FORMULA(capsule);
SHADER_FORMULA(capped_cylinder);
SHADER_FORMULA(capped_cone);
