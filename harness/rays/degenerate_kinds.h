// The kinds of degenerate ray. A ray's number picks its kind, so all of them come round in turn.
#pragma once

#include "harness/rays/scene.h"

// A point in halves of the way from the shape's middle to its patch; or c itself.
enum degenerate_start {
    START_CENTRE = -1,
    START_MIDDLE,
    START_INSIDE,
    START_SURFACE,
    START_OUTSIDE
};

enum degenerate_course {
    COURSE_TANGENT,
    COURSE_INWARD,
    COURSE_OUTWARD,
    COURSE_ALONG, // a = 0, if the shape has such a direction
    COURSE_SKEW,  // whole multiples of the tangent and of `along`: oblique, and not unit
    COURSE_ANY,
    COURSE_BESIDE, // the tangent, moved 8 sizes in the patch's plane so that it misses
};

// What is done to the case afterwards.
enum degenerate_twist {
    TWIST_NONE,
    TWIST_COLLAPSE,
    TWIST_SCALE_DIRECTION,
    TWIST_ZERO_DIRECTION,
    TWIST_ZERO_AXIS,
    TWIST_NEGATE_ZEROS,
    TWIST_SUBNORMAL_FOR_ZERO,
    TWIST_SUBNORMAL_SCENE,
    TWIST_NEGATE_RADII,
    TWIST_FLATTEN, // a box loses its thickness, and a capsule its length
    TWIST_INVALID_SHAPE,
    TWIST_NAN,
    TWIST_INFINITY,
};

struct degenerate_kind {
    enum degenerate_start start;
    enum degenerate_course course;
    bool is_set_back; // the ray passes through the start, from some way off
    enum degenerate_twist twist;
};

INLINE const struct degenerate_kind *kind_for_any_shape(uint64_t ray) {
    static const struct degenerate_kind common[] = {
        {START_SURFACE, COURSE_TANGENT, true, TWIST_NONE}, // exact tangents
        {START_SURFACE, COURSE_SKEW, true, TWIST_NONE},
        {START_SURFACE, COURSE_INWARD, false, TWIST_NONE}, // k = 0
        {START_SURFACE, COURSE_OUTWARD, false, TWIST_NONE},
        {START_SURFACE, COURSE_ANY, false, TWIST_NONE},
        {START_SURFACE, COURSE_TANGENT, false, TWIST_NONE}, // h = k = 0
        {START_CENTRE, COURSE_OUTWARD, false, TWIST_NONE},  // h = 0
        {START_INSIDE, COURSE_TANGENT, false, TWIST_NONE},
        {START_OUTSIDE, COURSE_TANGENT, false, TWIST_NONE},
        {START_CENTRE, COURSE_INWARD, true, TWIST_NONE}, // through the centre or apex
        {START_INSIDE, COURSE_ALONG, true, TWIST_NONE},  // a = 0
        {START_OUTSIDE, COURSE_ALONG, true, TWIST_NONE},
        {START_SURFACE, COURSE_ALONG, true, TWIST_NONE},     // contained
        {START_CENTRE, COURSE_INWARD, true, TWIST_COLLAPSE}, // zero radius
        {START_CENTRE, COURSE_TANGENT, false, TWIST_COLLAPSE},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_COLLAPSE},
        {START_INSIDE, COURSE_INWARD, true, TWIST_SCALE_DIRECTION},
        {START_INSIDE, COURSE_SKEW, true, TWIST_NONE},
        {START_INSIDE, COURSE_INWARD, true, TWIST_NEGATE_ZEROS},
        {START_CENTRE, COURSE_TANGENT, false, TWIST_NEGATE_ZEROS},
    };
    static const struct degenerate_kind rare[] = {
        {START_INSIDE, COURSE_INWARD, false, TWIST_ZERO_DIRECTION},
        {START_INSIDE, COURSE_INWARD, true, TWIST_ZERO_AXIS},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_SUBNORMAL_FOR_ZERO},
        {START_INSIDE, COURSE_INWARD, true, TWIST_SUBNORMAL_SCENE},
        {START_INSIDE, COURSE_INWARD, true, TWIST_NAN},
        {START_INSIDE, COURSE_INWARD, true, TWIST_INFINITY},
    };
    // A round has each common kind four times, and each rare kind once.
    const uint64_t commons = sizeof common / sizeof common[0];
    const uint64_t rares = sizeof rare / sizeof rare[0];
    uint64_t place = (ray - 1) % (4 * commons + rares);
    return place < commons           ? &common[place]
           : place < commons + rares ? &rare[place - commons]
                                     : &common[(place - rares) % commons];
}

// A kind, and whether its patch is at an edge.
struct placed_kind {
    struct degenerate_kind kind;
    bool is_at_edge;
};

// At an edge, the tangent touches it at one point, and `along` follows it. The way to the middle
// leads into a solid, and lies in the plane of a flat shape.
INLINE struct placed_kind kind_for_bounded_shape(uint64_t ray) {
    static const struct degenerate_kind at_edge[] = {
        {START_SURFACE, COURSE_TANGENT, true, TWIST_NONE}, // exact touches
        {START_SURFACE, COURSE_SKEW, true, TWIST_NONE},
        {START_SURFACE, COURSE_SKEW, true, TWIST_SCALE_DIRECTION},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_NEGATE_ZEROS},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_SUBNORMAL_FOR_ZERO},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_NEGATE_RADII},
        {START_SURFACE, COURSE_TANGENT, false, TWIST_NONE}, // from the edge itself
        {START_SURFACE, COURSE_ANY, false, TWIST_NONE},
        {START_SURFACE, COURSE_INWARD, true, TWIST_NONE}, // between two pieces
        {START_SURFACE, COURSE_ALONG, true, TWIST_NONE},  // slides
        {START_SURFACE, COURSE_ALONG, true, TWIST_NEGATE_ZEROS},
        {START_OUTSIDE, COURSE_ALONG, true, TWIST_NONE},
        {START_OUTSIDE, COURSE_OUTWARD, false, TWIST_NONE},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_FLATTEN},
    };
    static const struct degenerate_kind within_piece[] = {
        {START_SURFACE, COURSE_BESIDE, true, TWIST_NONE},
        {START_SURFACE, COURSE_BESIDE, true, TWIST_NEGATE_ZEROS},
        {START_SURFACE, COURSE_TANGENT, true, TWIST_NEGATE_ZEROS},
        {START_SURFACE, COURSE_INWARD, true, TWIST_FLATTEN},
        {START_SURFACE, COURSE_SKEW, true, TWIST_FLATTEN},
        {START_SURFACE, COURSE_ANY, true, TWIST_FLATTEN},
        {START_INSIDE, COURSE_INWARD, true, TWIST_NEGATE_RADII},
        {START_INSIDE, COURSE_ANY, true, TWIST_NEGATE_RADII},
        {START_INSIDE, COURSE_INWARD, true, TWIST_INVALID_SHAPE},
    };
    const uint64_t edges = sizeof at_edge / sizeof at_edge[0];
    uint64_t place = (ray - 1) % (edges + sizeof within_piece / sizeof within_piece[0]);
    return (struct placed_kind){place < edges ? at_edge[place] : within_piece[place - edges],
                                place < edges};
}

// A bounded shape takes the two lists by turns.
INLINE struct placed_kind degenerate_kind_of(const struct shot *shot, int lane) {
    uint64_t ray = shot->draws->ray[shot->row + lane];
    if (is_bounded(shot) && ray % 2 == 0) {
        return kind_for_bounded_shape(ray / 2);
    }
    return (struct placed_kind){*kind_for_any_shape(is_bounded(shot) ? ray / 2 + 1 : ray), false};
}
