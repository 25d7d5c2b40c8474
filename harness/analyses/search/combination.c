#include "harness/analyses/search/combination.h"

#include <math.h>

static const struct combination combinations[] = {
    {"grazing+far", FAMILY_grazing, CENTRE_ALONG_RAY, false},
    {"grazing+far+scaled", FAMILY_grazing, CENTRE_ALONG_RAY, true},
    {"grazing+axial", FAMILY_grazing, CENTRE_ALONG_AXIS, false},
    {"surface+axial", FAMILY_surface, CENTRE_ALONG_AXIS, false},
    {"surface+scaled", FAMILY_surface, CENTRE_STAYS, true},
    {"inside+scaled", FAMILY_inside, CENTRE_STAYS, true},
};
static_assert(sizeof combinations == COMBINATIONS * sizeof *combinations);

// The shapes with a curved outline that their centre alone places, and those that may slide along
// their axis.
static const unsigned movable_shapes[] = {
    [CENTRE_ALONG_RAY] = 1U << SHAPE_sphere | 1U << SHAPE_ellipsoid | 1U << SHAPE_cylinder |
                         1U << SHAPE_cone | 1U << SHAPE_paraboloid | 1U << SHAPE_disc,
    [CENTRE_ALONG_AXIS] = 1U << SHAPE_cylinder,
};

const struct combination *combination_at(int index) {
    return &combinations[index];
}

bool combination_suits(const struct combination *combination, const struct shape *shape,
                       unsigned pinned) {
    if (combination->is_scaled && pinned != 0) {
        return false;
    }
    return combination->move == CENTRE_STAYS ||
           ((movable_shapes[combination->move] >> shape->id & 1) != 0 &&
            (pinned >> (shape->centre_column - COLUMN_SHAPE) & 7) == 0);
}

// A whole number from least to most.
static int between(uint32_t fraction, int least, int most) {
    return least + (int)((uint64_t)fraction * (uint64_t)(most - least + 1) >> 32);
}

// The new centre is a power of two times d or u, and so is exact however far away it is.
static void move_centre(struct cases *cases, int row, int heading_column, int exponent) {
    for (int axis = 0; axis < 3; axis++) {
        double *o = &cases->column[COLUMN_O + axis][row];
        double *centre = &cases->column[cases->shape->centre_column + axis][row];
        *o = precision_round(cases->precision, *o - *centre);
        *centre = ldexp(cases->column[heading_column + axis][row], exponent);
    }
}

// What would be subnormal becomes zero, so that code which flushes to zero sees the same scene.
static void scale_scene(struct cases *cases, int row, int exponent) {
    double least_normal = format_of(cases->precision)->least_normal;
    double scale = ldexp(1, exponent);
    for (int column = 0; column < shape_case_columns(cases->shape); column++) {
        int power = shape_case_column(cases->shape, column)->length_power;
        if (power != 0 && !column_is_bound(column)) {
            double *x = &cases->column[column][row];
            *x = precision_round(cases->precision, power > 0 ? *x * scale : *x / scale);
            *x = fabs(*x) < least_normal ? 0 : *x;
        }
    }
}

void combination_apply(const struct combination *combination, const uint32_t *distance,
                       const uint32_t *scale, struct cases *cases) {
    const struct shape *shape = cases->shape;
    struct severity_range scales = family_range(family_at(FAMILY_scaled), shape, cases->precision);
    int heading = combination->move == CENTRE_ALONG_RAY ? COLUMN_D : shape->axis_column;
    for (int row = 0; row < cases->count; row++) {
        int away = 0;
        if (combination->move != CENTRE_STAYS) {
            away = between(distance[row], 4, precision_bits(cases->precision) + 4);
            move_centre(cases, row, heading, away);
        }
        if (combination->is_scaled) {
            scale_scene(cases, row, between(scale[row], (int)scales.lo, (int)scales.hi - away));
        }
    }
}
