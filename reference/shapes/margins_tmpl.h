// The margins of the bounded shapes, as docs/definitions.md gives them. Each is the least or the
// most of some ratios, so cutting each ratio cuts the margin.
//
// SHARES names the header that gives `share`, with share_of, share_least, share_most and
// share_negative, and where_negative for numbers. share_of(x, 0) is infinite, and positive unless x
// is negative. An infinite margin is none.
#pragma once

#include SHARES

#include "reference/shapes/all_tmpl.h"

struct fraction {
    number top, bottom;
};

INLINE share share_of_fraction(struct fraction x) {
    return share_of(x.top, x.bottom);
}

INLINE struct fraction fraction_where_negative(number test, struct fraction yes,
                                               struct fraction no) {
    return (struct fraction){where_negative(test, yes.top, no.top),
                             where_negative(test, yes.bottom, no.bottom)};
}

// The moment of the line about a point. It does not cancel further as the origin recedes.
INLINE triple moment_about(triple o, triple d, const number *point) {
    return cross(triple_sub(o, triple_at(point)), d);
}

// The least barycentric coordinate of the point at which the line meets the plane.
INLINE share triangle_margin(triple o, triple d, const number *column) {
    triple ab = triple_sub(triple_at(column + 3), triple_at(column));
    triple ac = triple_sub(triple_at(column + 6), triple_at(column));
    triple m = moment_about(o, d, column);
    number whole = dot(d, cross(ab, ac));
    number minus_of_b = dot(ac, m);
    number of_c = dot(ab, m);
    return share_least(
        share_least(share_negative(share_of(minus_of_b, whole)), share_of(of_c, whole)),
        share_of(sub(add(whole, minus_of_b), of_c), whole));
}

// The line and the box along one axis.
struct box_axis {
    number offset; // twice the origin's, from the middle
    number d, size;
};

INLINE struct box_axis box_axis(number o, number d, number lo, number hi) {
    return (struct box_axis){add(sub(o, lo), sub(o, hi)), d, sub(hi, lo)};
}

// On the plane of two axes: how far inside the box's shadow the line's passes, in half widths.
INLINE share box_shadow(struct box_axis i, struct box_axis j) {
    number width = add(mul(i.size, absolute(j.d)), mul(j.size, absolute(i.d)));
    return share_of(sub(width, absolute(sub(mul(i.offset, j.d), mul(j.offset, i.d)))), width);
}

INLINE share box_margin(triple o, triple d, const number *column) {
    struct box_axis x = box_axis(o.x, d.x, column[0], column[3]);
    struct box_axis y = box_axis(o.y, d.y, column[1], column[4]);
    struct box_axis z = box_axis(o.z, d.z, column[2], column[5]);
    return share_least(share_least(box_shadow(x, y), box_shadow(y, z)), box_shadow(z, x));
}

// Where the line meets the plane of a disc, at p from its centre: (r^2 - p^2) / size^2.
INLINE struct fraction disc_fraction(triple n_cross_m, number dn, number r, number size) {
    return (struct fraction){sub(square(mul(r, dn)), length_squared(n_cross_m)),
                             square(mul(size, dn))};
}

INLINE share disc_margin(triple o, triple d, const number *column) {
    triple n = triple_at(column + 3);
    return share_of_fraction(
        disc_fraction(cross(n, moment_about(o, d, column)), dot(d, n), column[6], column[6]));
}

// The most of the two ends, and of the side if the slopes at the ends have opposite signs.
INLINE share most_along_axis(const struct fraction end[2], number slope_a, number slope_b,
                             struct fraction side) {
    return share_most(
        share_most(share_of_fraction(end[0]), share_of_fraction(end[1])),
        share_of_fraction(fraction_where_negative(mul(slope_a, slope_b), side, end[0])));
}

INLINE struct fraction scaled_discriminant(const struct form *form) {
    return (struct fraction){discriminant_of(form), form->margin_scale};
}

// 1 - (p / r)^2, for the distance p from the line to the segment.
INLINE share capsule_margin(triple o, triple d, const number *column) {
    struct form form[MAX_FORMS];
    capsule_forms(o, d, column, form);
    triple du = cross(d, triple_sub(triple_at(column + 3), triple_at(column)));
    const struct fraction end[] = {scaled_discriminant(&form[1]), scaled_discriminant(&form[2])};
    return most_along_axis(end, dot(moment_about(o, d, column), du),
                           dot(moment_about(o, d, column + 3), du), scaled_discriminant(form));
}

// The most of 1 - (p / r)^2 between the planes of the caps, where the line is p from the axis.
INLINE share capped_cylinder_margin(triple o, triple d, const number *column) {
    struct form side = capped_cylinder_form(o, d, column);
    triple u = triple_sub(triple_at(column + 3), triple_at(column));
    triple at_a = cross(u, moment_about(o, d, column));
    triple at_b = cross(u, moment_about(o, d, column + 3));
    const struct fraction end[] = {disc_fraction(at_a, dot(d, u), column[6], column[6]),
                                   disc_fraction(at_b, dot(d, u), column[6], column[6])};
    return most_along_axis(end, dot(at_a, d), dot(at_b, d), scaled_discriminant(&side));
}

// Likewise (r^2 - p^2) / R^2, for the radius r there and the larger end's R.
INLINE share capped_cone_margin(triple o, triple d, const number *column) {
    struct form side = capped_cone_form(o, d, column);
    number ra = absolute(column[6]);
    number rb = absolute(column[7]);
    number size = half(add(add(ra, rb), absolute(sub(rb, ra))));
    triple u = triple_sub(triple_at(column + 3), triple_at(column));
    number uu = length_squared(u);
    triple at_a = cross(u, moment_about(o, d, column));
    triple at_b = cross(u, moment_about(o, d, column + 3));
    const struct fraction end[] = {disc_fraction(at_a, dot(d, u), ra, size),
                                   disc_fraction(at_b, dot(d, u), rb, size)};
    number widening = mul(sub(rb, ra), square(dot(d, u)));
    return most_along_axis(
        end, sub(mul(uu, dot(at_a, d)), mul(ra, widening)),
        sub(mul(uu, dot(at_b, d)), mul(rb, widening)),
        (struct fraction){side.discriminant, mul(side.a, square(mul(uu, size)))});
}

// The t at which the line enters a slab; minus infinity, as -1 / 0, if it is parallel.
INLINE struct fraction slab_entry(number o, number d, number lo, number hi) {
    number speed = absolute(d);
    number way = where_negative(d, sub(o, hi), sub(lo, o));
    return (struct fraction){where_negative(negative(speed), way, number_like(d, -1)), speed};
}

INLINE struct fraction later_of(struct fraction x, struct fraction y) {
    return fraction_where_negative(sub(mul(x.top, y.bottom), mul(y.top, x.bottom)), y, x);
}

INLINE struct fraction box_entry(triple o, triple d, const number *box) {
    return later_of(
        later_of(slab_entry(o.x, d.x, box[0], box[3]), slab_entry(o.y, d.y, box[1], box[4])),
        slab_entry(o.z, d.z, box[2], box[5]));
}

// About how much F changes over the box: each term of it about the middle, at its largest.
INLINE number swing_over_box(const number *q, const number *box) {
    triple middle = {half(add(box[0], box[3])), half(add(box[1], box[4])),
                     half(add(box[2], box[5]))};
    triple reach = {half(sub(box[3], box[0])), half(sub(box[4], box[1])),
                    half(sub(box[5], box[2]))};
    const number sizes[] = {absolute(q[0]), absolute(q[1]), absolute(q[2]),
                            absolute(q[3]), absolute(q[4]), absolute(q[5])};
    triple slope = {
        absolute(add(dot((triple){add(q[0], q[0]), q[3], q[5]}, middle), q[6])),
        absolute(add(dot((triple){q[3], add(q[1], q[1]), q[4]}, middle), q[7])),
        absolute(add(dot((triple){q[5], q[4], add(q[2], q[2])}, middle), q[8])),
    };
    return add(dot(reach, upper_times(sizes, reach)), dot(reach, slope));
}

// How far F goes below zero and above it between the box's entry and exit, whichever is less, over
// its swing; or the box's own margin if that is less still.
INLINE share clipped_quadric_margin(triple o, triple d, const number *column) {
    struct form form = quadric_form(o, d, column);
    const number *box = column + 10;
    number swing = swing_over_box(column, box);
    struct fraction in = box_entry(o, d, box);
    struct fraction out = box_entry(o, (triple){negative(d.x), negative(d.y), negative(d.z)}, box);
    out.top = negative(out.top);
    number slope_in = add(mul(form.a, in.top), mul(form.h, in.bottom));
    number slope_out = add(mul(form.a, out.top), mul(form.h, out.bottom));
    struct fraction at_in = {add(mul(slope_in, in.top),
                                 mul(add(mul(form.h, in.top), mul(form.k, in.bottom)), in.bottom)),
                             square(in.bottom)};
    struct fraction at_out = {
        add(mul(slope_out, out.top),
            mul(add(mul(form.h, out.top), mul(form.k, out.bottom)), out.bottom)),
        square(out.bottom)};
    struct fraction at_turn =
        fraction_where_negative(mul(slope_in, slope_out),
                                (struct fraction){negative(discriminant_of(&form)), form.a}, at_in);
    share first = share_of(at_in.top, mul(at_in.bottom, swing));
    share last = share_of(at_out.top, mul(at_out.bottom, swing));
    share turn = share_of(at_turn.top, mul(at_turn.bottom, swing));
    return share_least(box_margin(o, d, box),
                       share_least(share_negative(share_least(share_least(first, last), turn)),
                                   share_most(share_most(first, last), turn)));
}
