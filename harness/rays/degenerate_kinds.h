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
    TWIST_NAN,
    TWIST_INFINITY,
};

struct degenerate_kind {
    enum degenerate_start start;
    enum degenerate_course course;
    bool is_set_back; // the ray passes through the start, from some way off
    enum degenerate_twist twist;
};

INLINE const struct degenerate_kind *degenerate_kind_of(uint64_t ray) {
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

static inline void scale_columns(const struct shot *shot, int lane, int first, int count,
                                 double factor) {
    for (int column = first; column < first + count; column++) {
        cell(shot, column)[lane] =
            precision_round(shot->generator->precision, cell(shot, column)[lane] * factor);
    }
}

// Replaces the first zero from `chosen` on, going round, or else all of them.
static inline void replace_zeros(const struct shot *shot, int lane, int chosen, bool all,
                                 double x) {
    int columns = shape_case_columns(shot->generator->shape);
    for (int i = 0; i < columns; i++) {
        int column = (chosen + i) % columns;
        if (cell(shot, column)[lane] == 0 && !column_is_bound(column)) {
            cell(shot, column)[lane] = x;
            if (!all) {
                return;
            }
        }
    }
}

// Every length becomes subnormal. An inverse length would overflow, and so stays as it is.
static inline void shrink_lengths(const struct shot *shot, int lane, double least) {
    const struct shape *shape = shot->generator->shape;
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (shape_case_column(shape, column)->length_power > 0 && !column_is_bound(column)) {
            scale_columns(shot, lane, column, 1, least * 0x1p12);
        }
    }
}

static inline void degenerate_twist(const struct shot *shot, int lane,
                                    enum degenerate_twist twist) {
    if (twist == TWIST_NONE) {
        return;
    }
    const struct shape *shape = shot->generator->shape;
    uint32_t choice = shot->draws->word[DRAW_AIM][shot->row + lane];
    double sign = (choice & 1) != 0 ? -1 : 1;
    int chosen = (int)((choice >> 1) % (uint32_t)(COLUMN_T_MIN + shape->column_count));
    chosen += chosen >= COLUMN_T_MIN ? COLUMN_SHAPE - COLUMN_T_MIN : 0;
    double least = format_of(shot->generator->precision)->least_subnormal;
    switch (twist) {
    case TWIST_COLLAPSE:
        scale_columns(shot, lane, COLUMN_SHAPE + shot->scene->collapse_first,
                      shot->scene->collapse_count, 0);
        break;
    case TWIST_SCALE_DIRECTION:
        scale_columns(shot, lane, COLUMN_D, 3, ldexp(3, (int)(choice >> 27) - 17));
        break;
    case TWIST_ZERO_DIRECTION:
        scale_columns(shot, lane, COLUMN_D, 3, 0);
        break;
    case TWIST_ZERO_AXIS:
        scale_columns(shot, lane, shape->axis_column != NO_COLUMN ? shape->axis_column : COLUMN_D,
                      3, 0);
        break;
    case TWIST_NEGATE_ZEROS:
        replace_zeros(shot, lane, 0, true, -0.0);
        break;
    case TWIST_SUBNORMAL_FOR_ZERO:
        replace_zeros(shot, lane, chosen, false, sign * least);
        break;
    case TWIST_SUBNORMAL_SCENE:
        shrink_lengths(shot, lane, least);
        break;
    default:
        cell(shot, chosen)[lane] = twist == TWIST_NAN ? (double)NAN : sign * (double)INFINITY;
    }
}
