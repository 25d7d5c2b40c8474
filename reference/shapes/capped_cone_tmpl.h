#pragma once

#include "reference/shapes/capped_cylinder_tmpl.h"

static const struct shape capped_cone_shape = {
    .id = SHAPE_capped_cone,
    .name = "capped-cone",
    .kind = KIND_SOLID,
    .form_count = 3,
    .piece_count = 3,
    .forms = {{.equation = "u.u |(P - a) x u|^2 - (ra u.u + (rb - ra) (P - a).u)^2, with u = b - a",
               .within = 0b110},
              {.equation = "(a - P).u", .is_flat = true, .within = 0b101},
              {.equation = "(P - b).u", .is_flat = true, .within = 0b011}},
    .point_count = 2,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("a", 1), VECTOR_COLUMNS("b", 1), {"ra", "ra", 1}, {"rb", "rb", 1}),
};

INLINE struct bounds capped_cone_bounds(const double *column) {
    struct bounds axis = ball_around(column, 2, 0);
    return ball_at(axis.centre, hypot(axis.radius, fmax(fabs(column[6]), fabs(column[7]))));
}

// With m = f x d: D / (u.u)^2 = u.u |ra d x u - flare m|^2 - (flare^2 + u.u) (m.u)^2.
INLINE number tapered_discriminant(triple m, triple u, triple du, number ra, number flare) {
    number uu = length_squared(u);
    triple w = triple_sub(triple_scale(ra, du), triple_scale(flare, m));
    return sub(mul(uu, length_squared(w)), mul(add(square(flare), uu), square(dot(m, u))));
}

INLINE void capped_cone_forms(triple o, triple d, const number *column, struct form *form) {
    triple a = triple_at(column);
    triple b = triple_at(column + 3);
    number ra = absolute(column[6]);
    number flare = sub(absolute(column[7]), ra);
    triple f = triple_sub(o, a);
    triple u = triple_sub(b, a);
    triple fu = cross(f, u);
    triple du = cross(d, u);
    number uu = length_squared(u);
    // The radius beside o + t d, times u.u, is f_radius + t d_radius.
    number f_radius = add(mul(ra, uu), mul(flare, dot(f, u)));
    number d_radius = mul(flare, dot(d, u));
    form[0] = (struct form){
        .a = sub(mul(uu, length_squared(du)), square(d_radius)),
        .h = sub(mul(uu, dot(fu, du)), mul(f_radius, d_radius)),
        .k = sub(mul(uu, length_squared(fu)), square(f_radius)),
        .discriminant = mul(square(uu), tapered_discriminant(cross(f, d), u, du, ra, flare)),
    };
    end_forms(o, d, a, b, form + 1);
}

FIRST_FORM(capped_cone)
