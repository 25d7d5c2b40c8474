// Nothing is known of a user's clipped quadric, so its patches are found by Newton's method from
// points all over its box. Its size is its radius of curvature, or half the box if that is less.
#pragma once

#include "harness/rays/scenes/clipped_patch.h"

constexpr int MOST_STARTS = 32;
constexpr int MOST_NEWTON_STEPS = 200; // from far off, each one halves the distance

// Each lane stops when a step brings it no nearer, whatever the others do.
[[gnu::noinline, maybe_unused]] static void settle_on_surface(const struct polynomial *f,
                                                              const vec *face, vec *point) {
    lane_mask is_nearer = ~(lane_mask){};
    for (int step = 0; step < MOST_NEWTON_STEPS && any_lane(is_nearer); step++) {
        vec next = step_to_surface(f, *face, *point);
        is_nearer = lanes_abs(polynomial_at(f, next)) < lanes_abs(polynomial_at(f, *point));
        *point = vec_select(is_nearer, next, *point);
    }
}

// To within the rounding of its terms.
INLINE lane_mask is_on_surface(const struct polynomial *f, vec point) {
    struct polynomial sizes = {vec_abs(f->diagonal), vec_abs(f->mixed), vec_abs(f->linear),
                               lanes_abs(f->constant)};
    return lanes_abs(polynomial_at(f, point)) <= 0x1p-48 * polynomial_at(&sizes, vec_abs(point));
}

INLINE lane_mask is_in_box(struct box box, vec p) {
    return (box.lo.x <= p.x) & (p.x <= box.hi.x) & (box.lo.y <= p.y) & (p.y <= box.hi.y) &
           (box.lo.z <= p.z) & (p.z <= box.hi.z);
}

struct found {
    vec point;
    vec face; // of the box, at a point of the rim
    lane_mask is_in_box;
};

// For the lanes that want one, a point of the surface or of the rim. Failing that, it is a point
// of the surface outside the box, or the box's centre.
[[gnu::noinline, maybe_unused]] static void
find_point(const struct shot *shot, const struct polynomial *f, const struct box *box, bool on_rim,
           const lane_mask *wanted, struct found *found) {
    *found = (struct found){.point = box_point(*box, (vec){.x = {}})};
    vec first = {draw(shot, DRAW_SPOT), draw(shot, DRAW_AROUND), draw_choice(shot, CHOICE_END)};
    // These steps spread the starts evenly: powers of 1 / x, where x^4 = x + 1.
    vec stride = {lanes_of(0.8191725134), lanes_of(0.6710436067), lanes_of(0.5497004779)};
    for (int start = 0; start < MOST_STARTS && any_lane(*wanted & ~found->is_in_box); start++) {
        vec u = vec_step(first, lanes_of(start), stride);
        vec place = {2 * fraction_of(u.x) - 1, 2 * fraction_of(u.y) - 1, 2 * fraction_of(u.z) - 1};
        vec face = on_rim ? nearest_axis(place) : (vec){.x = {}};
        vec point = onto_face(*box, face, box_point(*box, place));
        settle_on_surface(f, &face, &point);
        lane_mask is_taken = *wanted & ~found->is_in_box & is_on_surface(f, point);
        found->point = vec_select(is_taken, point, found->point);
        found->face = vec_select(is_taken, face, found->face);
        found->is_in_box |= is_taken & is_in_box(*box, point);
    }
}

INLINE lanes clipped_size(const struct polynomial *f, vec point, lanes most) {
    lanes radius = vec_length(gradient_at(f, point)) / curvature_of(f);
    return lanes_select(radius > 0, lanes_min(radius, most), most);
}

// Moves the corners that are not pinned, so that the box holds some of the surface.
INLINE struct box put_box_on_surface(const struct shot *shot, const struct polynomial *f,
                                     struct box box) {
    if (is_pinned(shot, BOX_COLUMN) && is_pinned(shot, BOX_COLUMN + 3)) {
        return box;
    }
    lane_mask all = ~(lane_mask){};
    struct found found;
    find_point(shot, f, &box, false, &all, &found);
    lanes reach = clipped_size(f, found.point, lanes_of(INFINITY));
    reach = lanes_select(reach < (double)INFINITY, reach, vec_largest(box_half_sides(box)));
    vec lo = is_pinned(shot, BOX_COLUMN + 3) ? vec_min(found.point, box.hi) : found.point;
    vec hi = is_pinned(shot, BOX_COLUMN) ? vec_max(found.point, box.lo) : found.point;
    vec pad = {reach, reach, reach};
    return (struct box){put_shape_vector(shot, BOX_COLUMN, vec_sub(lo, pad)),
                        put_shape_vector(shot, BOX_COLUMN + 3, vec_add(hi, pad))};
}

// How far it is from a point in the box to its boundary, this way.
INLINE lanes room_in_box(struct box box, vec point, vec way) {
    vec ahead = vec_sub(box_point(box, (vec){lanes_times_sign(lanes_of(1), way.x),
                                             lanes_times_sign(lanes_of(1), way.y),
                                             lanes_times_sign(lanes_of(1), way.z)}),
                        point);
    lanes room = lanes_min(lanes_abs(ahead.x / way.x), lanes_of(INFINITY));
    return lanes_min(lanes_abs(ahead.z / way.z), lanes_min(lanes_abs(ahead.y / way.y), room));
}

// A direction with a = 0 is a zero of the second-order part. If there is none, any will do.
INLINE vec find_parallel(const struct polynomial *f, vec start) {
    struct polynomial highest = {.diagonal = f->diagonal, .mixed = f->mixed};
    vec way = start;
    settle_on_surface(&highest, &(vec){.x = {}}, &way);
    return vec_select(vec_largest(way) > 0, vec_unit_of_any(way), start);
}

// Where the box cuts nothing off there is no rim, and the silhouette is all of the outline.
INLINE struct patch search_for_patch(const struct shot *shot, const struct layout *layout,
                                     const struct polynomial *f, struct box box) {
    struct found rim;
    struct found rest;
    lane_mask wanted = is_at_rim(shot, layout);
    find_point(shot, f, &box, true, &wanted, &rim);
    lane_mask at_rim = rim.is_in_box;
    wanted = ~at_rim;
    find_point(shot, f, &box, false, &wanted, &rest);
    vec point = vec_select(at_rim, rim.point, rest.point);
    vec face = vec_select(at_rim, rim.face, layout->frame.z);
    // A square frame's axis may be the normal itself.
    vec across = vec_cross(face, gradient_at(f, point));
    face = vec_select(vec_largest(across) > 0, face, (vec){face.y, face.z, face.x});

    struct patch patch = clipped_patch(shot, layout, f, point, face, at_rim);
    struct rim ways = rim_at(patch.normal, patch.ring, face);
    // Lines under the silhouette hit on the side to which the surface bends, whatever F is there.
    lanes bending = vec_dot(patch.tangent, twice_times(f, patch.tangent));
    lanes side = lanes_select(layout->at_outline & (bending < 0), lanes_of(1), lanes_of(-1));
    vec inward =
        vec_select(at_rim, vec_unit(vec_step(ways.on_surface, lanes_of(0.5), ways.on_face)),
                   vec_scale(side, patch.normal));
    patch.size = clipped_size(f, point, vec_largest(box_half_sides(box)));
    lanes room = 0.5 * room_in_box(box, point, inward);
    patch.middle =
        vec_step(point, lanes_select(room > 0, lanes_min(room, patch.size), patch.size), inward);
    patch.centre = patch.middle;
    patch.along = layout->is_unbounded ? find_parallel(f, patch.tangent) : patch.ring;
    return patch;
}
