// The capsule, capped cylinder and capped cone from spans: the side's, cut to the slab between the
// ends, and for a capsule joined with its two spheres'. No point is tested against a rim, so no ray
// slips through one. Each discriminant is from cross products, and does not cancel with distance.
// They take any direction. The axis is made unit, which can lose an exact touch of a tilted shape,
// and k cancels when the origin is close to the surface.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"
#include "harness/kernels/formulas/span_tmpl.h"

struct round_terms {
    struct quadratic f;
    real discriminant;
};

// Of |f + t d|^2 - r^2.
INLINE struct round_terms round_terms(vec3 f, vec3 d, real r) {
    vec3 moment = cross(f, d);
    real a = dot(d, d);
    return (struct round_terms){{a, dot(f, d), dot(f, f) - r * r},
                                a * (r * r) - dot(moment, moment)};
}

// Of |f + t d|^2 - (r + t growth)^2.
INLINE struct round_terms tapered_terms(vec3 f, vec3 d, real r, real growth) {
    vec3 moment = cross(f, d);
    vec3 reach = sub(scale(r, d), scale(growth, f));
    return (struct round_terms){
        {dot(d, d) - growth * growth, dot(f, d) - r * growth, dot(f, f) - r * r},
        dot(reach, reach) - dot(moment, moment)};
}

INLINE struct span roots_of(struct round_terms terms) {
    struct two_roots roots = roots_by_q(terms.f, real_sqrt(terms.discriminant));
    return span_between(roots.by_a, roots.by_q);
}

// Where the quadratic is not positive, if a is not negative.
INLINE struct span span_inside(struct round_terms terms) {
    int is_constant = (terms.f.a == 0) & (terms.f.h == 0);
    return span_if((terms.discriminant >= 0) & !is_constant, roots_of(terms),
                   all_or_none(is_constant & (terms.f.k <= 0)));
}

// The shape's first form is `factor` times this one.
INLINE void name_side(struct round_terms side, real factor) {
    named((struct quadratic){factor * side.f.a, factor * side.f.h, factor * side.f.k});
    IMPLIED_STEP(D, factor * factor * side.discriminant);
    IMPLIED_STEP(s, factor * real_sqrt(side.discriminant));
    IMPLIED_STEP(t0, roots_of(side).near);
    IMPLIED_STEP(t1, roots_of(side).far);
}

// The ray against the axis from a to b.
struct axial_ray {
    real length;
    real height, climb;      // along the axis from a: height + t climb
    vec3 f_across, d_across; // at right angles to it
    struct span between_ends;
};

INLINE struct axial_ray axial_ray(struct ray ray, const struct columns *shape) {
    vec3 a = vec3_at(shape, 0);
    vec3 b = vec3_at(shape, 3);
    vec3 u = sub(b, a);
    real length = real_sqrt(dot(u, u));
    vec3 unit = {u.x / length, u.y / length, u.z / length};
    vec3 f = sub(ray.o, a);
    real height = dot(f, unit);
    real climb = dot(ray.d, unit);
    return (struct axial_ray){.length = length,
                              .height = height,
                              .climb = climb,
                              .f_across = cross(f, unit),
                              .d_across = cross(ray.d, unit),
                              .between_ends = slab(-height, dot(sub(b, ray.o), unit), climb)};
}

// If a = b the axis is NaN, and the span is empty.
INLINE struct span tube_span(struct ray ray, const struct columns *shape) {
    struct axial_ray axial = axial_ray(ray, shape);
    struct round_terms side = round_terms(axial.f_across, axial.d_across, shape->at[6]);
    name_side(side, axial.length * axial.length);
    return overlap(axial.between_ends, span_inside(side));
}

INLINE struct hit capped_cylinder_stable(struct ray ray, const struct columns *shape) {
    return first_end_within(ray, tube_span(ray, shape));
}

INLINE struct span joined_with_sphere(struct span span, struct ray ray, vec3 c, real r) {
    struct span sphere = span_inside(round_terms(sub(ray.o, c), ray.d, r));
    struct span both = {real_min(sphere.near, span.near), real_max(sphere.far, span.far)};
    return span_if(span.near <= span.far, both, sphere);
}

INLINE struct hit capsule_stable(struct ray ray, const struct columns *shape) {
    real r = shape->at[6];
    struct span span = joined_with_sphere(tube_span(ray, shape), ray, vec3_at(shape, 0), r);
    return first_end_within(ray, joined_with_sphere(span, ray, vec3_at(shape, 3), r));
}

INLINE struct hit capped_cone_stable(struct ray ray, const struct columns *shape) {
    struct axial_ray axial = axial_ray(ray, shape);
    real ra = real_abs(shape->at[6]);
    real slope = (real_abs(shape->at[7]) - ra) / axial.length;
    real growth = slope * axial.climb;
    struct round_terms side =
        tapered_terms(axial.f_across, axial.d_across, ra + slope * axial.height, growth);
    // A line steeper than the side crosses both nappes, whatever rounding says. It is inside
    // beyond its roots, and the solid's nappe is the one where the radius is positive.
    int is_steep = side.f.a < 0;
    side.discriminant = is_steep ? real_max(side.discriminant, 0) : side.discriminant;
    name_side(side, axial.length * axial.length * axial.length * axial.length);
    struct span roots = roots_of(side);
    struct span nappe = {growth > 0 ? roots.far : -ENDLESS, growth > 0 ? ENDLESS : roots.near};
    return first_end_within(
        ray, overlap(axial.between_ends, span_if(is_steep, nappe, span_inside(side))));
}

#define SPAN_FORMULA(shape_name)                                                                   \
    FORMULA(shape_name##_stable, .name = "stable", .shape = SHAPE_##shape_name,                    \
            .is_default = true,                                                                    \
            .summary = "the overlap of spans, with a discriminant from cross products")

SPAN_FORMULA(capsule);
SPAN_FORMULA(capped_cylinder);
SPAN_FORMULA(capped_cone);
