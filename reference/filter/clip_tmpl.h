// From the rounded roots of a bounded shape's forms, and its margin, to its crossings. Rounding
// keeps order, so the latest of some rounded roots is the latest root, rounded.
#pragma once

#include "reference/filter/strip_tmpl.h"

constexpr uint64_t OWN_FLAGS = (UINT64_C(1) << CROSSING_FLAG_SHIFT) - 1;
constexpr uint64_t PLACE_FLAGS = OWN_FLAGS & ~(A_TANGENT | CROSSING_LEADS_INSIDE);

// One vector of cases.
struct clipping {
    const struct shape *shape;
    const struct crossing_columns *form; // each form's roots
    int row;
    lanes margin;
    lane_mask has_roots;    // every form is decided
    lane_mask has_interior; // but for a flat box
};

struct point {
    lanes t, remainder;
    lane_bits flags;
};

struct clipped {
    struct point crossing[MAX_CROSSINGS];
    lane_bits line_flags;
    lane_mask is_certain;
};

INLINE lane_bits flags_of(const struct clipping *c, int form) {
    lane_bits flags;
    memcpy(&flags, &c->form[form].flags[c->row], sizeof flags);
    return flags;
}

INLINE struct point root_of(const struct clipping *c, int form, int which) {
    return (struct point){lanes_load(&c->form[form].t[which][c->row]),
                          lanes_load(&c->form[form].remainder[which][c->row]),
                          flags_of(c, form) >> (which * CROSSING_FLAG_SHIFT) & OWN_FLAGS};
}

INLINE lane_mask has(lane_bits flags, uint64_t any_of) {
    return (flags & any_of) != 0;
}

INLINE struct point point_where(lane_mask condition, struct point yes, struct point no) {
    return (struct point){lanes_select(condition, yes.t, no.t),
                          lanes_select(condition, yes.remainder, no.remainder),
                          (lane_bits)lanes_select(condition, (lanes)yes.flags, (lanes)no.flags)};
}

INLINE struct point point_at(double t) {
    return (struct point){.t = lanes_of(t)};
}

// True only if it is so of the exact roots, and false if either is absent.
INLINE lane_mask is_before(struct point x, struct point y) {
    return (x.t < y.t) | ((x.t == y.t) & (x.remainder < y.remainder));
}

INLINE lane_mask is_tied(struct point x, struct point y) {
    return (x.t == y.t) & (x.remainder == y.remainder);
}

// Either would be handed on as the same bits.
INLINE lane_mask is_alike(struct point x, struct point y) {
    return is_tied(x, y) & ~has(x.flags ^ y.flags, PLACE_FLAGS);
}

// The part of the line that some forms leave.
struct chord {
    struct point end[2];
    lane_mask is_shut_out; // by a form that is positive all along the line
    lane_mask is_held;     // some form is zero all along it
    lane_mask is_certain;
};

INLINE void narrow_chord(struct chord *chord, int end, lane_mask applies, struct point root) {
    struct point old = chord->end[end];
    chord->is_certain &= ~(applies & is_tied(old, root) & ~is_alike(old, root));
    lane_mask is_inward = end == 0 ? is_before(old, root) : is_before(root, old);
    chord->end[end] = point_where(applies & is_inward, root, old);
}

// For the flat forms from this one on.
INLINE struct chord chord_between_planes(const struct clipping *c, int first_form) {
    struct chord chord = {.end = {point_at(-(double)INFINITY), point_at((double)INFINITY)},
                          .is_certain = c->has_roots};
    for (int form = first_form; form < c->shape->form_count; form++) {
        struct point root = root_of(c, form, 0);
        narrow_chord(&chord, 0, has(root.flags, CROSSING_FACES_FRONT), root);
        narrow_chord(&chord, 1, has(root.flags, CROSSING_FACES_BACK), root);
        chord.is_shut_out |= flags_of(c, form) == 0;
        chord.is_held |= has(flags_of(c, form), LINE_IS_CONTAINED);
    }
    return chord;
}

// By a cylinder or a cone, form 0. Where it is negative outside its roots, the line goes through
// both nappes, and only one of them lies between the caps.
INLINE void narrow_by_side(const struct clipping *c, struct chord *chord) {
    struct point lower = root_of(c, 0, 0);
    struct point upper = root_of(c, 0, 1);
    lane_mask lower_enters = has(lower.flags, CROSSING_LEADS_INSIDE);
    lane_mask has_nappes = has(upper.flags, CROSSING_LEADS_INSIDE);
    lane_mask takes_lower = ~has_nappes | is_before(chord->end[0], lower);
    lane_mask takes_upper = ~has_nappes | is_before(upper, chord->end[1]);
    chord->is_certain &= ~has_nappes | (takes_lower ^ takes_upper);
    chord->is_held |= has(flags_of(c, 0), LINE_IS_CONTAINED);
    narrow_chord(chord, 0, lower_enters | (has_nappes & takes_upper),
                 point_where(has_nappes, upper, lower));
    narrow_chord(chord, 1, lower_enters | takes_lower, point_where(lower_enters, upper, lower));
}

// A capsule ends where its side does, unless that is past an end: then it is the ball there.
INLINE struct chord capsule_chord(const struct clipping *c) {
    struct chord chord = {.is_held = has(flags_of(c, 0), LINE_IS_CONTAINED),
                          .is_certain = c->has_roots};
    for (int end = 0; end < 2; end++) {
        struct point side = root_of(c, 0, end);
        side = point_where(has(side.flags, CROSSING_EXISTS), side,
                           point_at(end == 0 ? -(double)INFINITY : (double)INFINITY));
        chord.end[end] = side;
        for (int ball = 1; ball <= 2; ball++) {
            struct point plane = root_of(c, ball + 2, 0);
            struct point on_ball = root_of(c, ball, end);
            lane_mask is_past = (has(plane.flags, CROSSING_FACES_FRONT) & is_before(side, plane)) |
                                (has(plane.flags, CROSSING_FACES_BACK) & is_before(plane, side)) |
                                ~has(flags_of(c, ball + 2), CROSSING_EXISTS | LINE_STARTS_INSIDE);
            chord.is_certain &= ~is_tied(side, plane) | is_alike(side, on_ball);
            chord.end[end] = point_where(is_past, on_ball, chord.end[end]);
        }
    }
    return chord;
}

INLINE struct point crossing_where(lane_mask exists, struct point point, uint64_t kept_flags) {
    point.flags &= kept_flags;
    return point_where(exists, point, point_at((double)NAN));
}

// The margin says whether the line meets the solid, and whether it only touches it.
INLINE struct clipped clip_solid(const struct clipping *c, struct chord chord) {
    lane_mask meets = c->margin >= 0;
    lane_mask enters = (c->margin > 0) & c->has_interior;
    lane_mask slides = meets & ~enters & chord.is_held;
    lane_mask is_known = chord.is_certain & (c->margin < (double)INFINITY) &
                         has(chord.end[0].flags & chord.end[1].flags, CROSSING_EXISTS) &
                         (~slides | is_before(chord.end[0], chord.end[1]));
    return (struct clipped){
        {crossing_where(meets, chord.end[0], PLACE_FLAGS),
         crossing_where(meets, chord.end[1], PLACE_FLAGS)},
        flag_where(meets, SOLID_ENTERED) | flag_where(slides, SOLID_SLID_ALONG) |
            flag_where(meets & ~enters & ~slides, SOLID_TOUCHED_AT_A_POINT),
        (c->margin < 0) | is_known,
    };
}

// The margin says whether the plane's root is on the shape. A parallel line has none.
INLINE struct clipped clip_flat_surface(const struct clipping *c) {
    struct point root = root_of(c, 0, 0);
    lane_mask is_finite = lanes_abs(c->margin) < (double)INFINITY;
    lane_mask exists = is_finite & (c->margin >= 0);
    lane_mask is_off = ~has(flags_of(c, 0), LINE_IS_CONTAINED) &
                       ((c->margin < 0) | ((c->margin > 0) & ~has(root.flags, CROSSING_EXISTS)));
    return (struct clipped){
        {crossing_where(exists, root, ~CROSSING_LEADS_INSIDE), point_at((double)NAN)},
        flag_where(c->margin == 0, CROSSING_IS_TOUCH),
        (is_finite & ~exists) | (c->has_roots & (exists | is_off)),
    };
}

// A root that ties with an end of the chord may be on the rim, which is left to MPFR.
INLINE struct clipped clip_curved_surface(const struct clipping *c) {
    struct chord chord = chord_between_planes(c, 1);
    struct point root[2];
    lane_mask is_kept[2];
    lane_mask misses = (c->margin < 0) & (c->margin > -(double)INFINITY);
    lane_mask is_certain =
        c->has_roots & (c->margin <= (double)INFINITY) & ~has(flags_of(c, 0), LINE_IS_CONTAINED);
    for (int which = 0; which < 2; which++) {
        root[which] = root_of(c, 0, which);
        root[which].flags |= flag_where(chord.is_held, CROSSING_IS_TOUCH);
        is_kept[which] = ~misses & ~chord.is_shut_out & is_before(chord.end[0], root[which]) &
                         is_before(root[which], chord.end[1]);
        is_certain &= ~is_tied(chord.end[0], root[which]) & ~is_tied(root[which], chord.end[1]);
    }
    return (struct clipped){
        .crossing = {crossing_where(is_kept[0] | is_kept[1],
                                    point_where(is_kept[0], root[0], root[1]),
                                    ~CROSSING_LEADS_INSIDE),
                     crossing_where(is_kept[0] & is_kept[1], root[1], ~CROSSING_LEADS_INSIDE)},
        .is_certain = is_certain | misses,
    };
}

INLINE struct clipped clip(const struct clipping *c) {
    const struct shape *shape = c->shape;
    if (shape->kind == KIND_SURFACE) {
        return shape_is_flat(shape) ? clip_flat_surface(c) : clip_curved_surface(c);
    }
    if (shape->id == SHAPE_capsule) {
        return clip_solid(c, capsule_chord(c));
    }
    bool has_side = !shape->forms[0].is_flat;
    struct chord chord = chord_between_planes(c, has_side);
    if (has_side) {
        narrow_by_side(c, &chord);
    }
    return clip_solid(c, chord);
}
