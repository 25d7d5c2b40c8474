// What is done to a degenerate case once its ray is aimed.
#pragma once

#include "harness/rays/degenerate_kinds.h"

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

// Sets the coordinate of both of a pair of points, lo and hi or a and b, to that of `to`.
static inline void join_on_axis(const struct shot *shot, int lane, int first, int axis,
                                const vec *to) {
    double x = (axis == 0 ? to->x : axis == 1 ? to->y : to->z)[lane];
    cell(shot, first + axis)[lane] = cell(shot, first + 3 + axis)[lane] =
        precision_round(shot->generator->precision, x);
}

static inline void join_points(const struct shot *shot, int lane, const vec *to) {
    for (int axis = 0; axis < 3; axis++) {
        join_on_axis(shot, lane, COLUMN_SHAPE, axis, to);
    }
}

// The patch's point stays on the shape.
static inline void flatten(const struct shot *shot, int lane, const struct patch *patch, int axis) {
    const struct shape *shape = shot->generator->shape;
    if (shape->corner_column != NO_COLUMN) {
        join_on_axis(shot, lane, shape->corner_column, axis, &patch->point);
    } else if (shape->id == SHAPE_capsule) {
        join_points(shot, lane, &patch->middle);
    }
}

// A box turned inside out on one axis, a triangle's corners in line, or a cap on top of the other.
static inline void spoil_shape(const struct shot *shot, int lane, const struct patch *patch,
                               int axis) {
    const struct shape *shape = shot->generator->shape;
    if (shape->corner_column != NO_COLUMN) {
        double *lo = &cell(shot, shape->corner_column + axis)[lane];
        double *hi = &cell(shot, shape->corner_column + 3 + axis)[lane];
        double least = *lo;
        *lo = *hi;
        *hi = least;
    } else if (shape->point_count == 3 && axis != 0) {
        for (int a = COLUMN_SHAPE; a < COLUMN_SHAPE + 3; a++) {
            cell(shot, a + 6)[lane] = precision_round(
                shot->generator->precision, 0.5 * (cell(shot, a)[lane] + cell(shot, a + 3)[lane]));
        }
    } else if (shape->point_count > 0) {
        join_points(shot, lane, &patch->centre);
    }
}

// Of two radii, either or both.
static inline void negate_radii(const struct shot *shot, int lane, int way) {
    const struct shape *shape = shot->generator->shape;
    static const char *const names[] = {"ra", "rb", "r"};
    for (int i = 0; i < 3; i++) {
        int column = shape_find_case_column(shape, names[i]);
        if (column >= 0 && (i == 2 || i != way)) {
            scale_columns(shot, lane, column, 1, -1);
        }
    }
}

static inline void degenerate_twist(const struct shot *shot, int lane, const struct patch *patch,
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
    case TWIST_NEGATE_RADII:
        negate_radii(shot, lane, (int)(choice % 3));
        break;
    case TWIST_FLATTEN:
        flatten(shot, lane, patch, (int)(choice % 3));
        break;
    case TWIST_INVALID_SHAPE:
        spoil_shape(shot, lane, patch, (int)(choice % 3));
        break;
    case TWIST_COLLAPSE:
        if (shape->id == SHAPE_box) {
            join_points(shot, lane, &patch->centre);
        }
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
