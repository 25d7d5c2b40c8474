#include "harness/analyses/diagnose/scene.h"

#include "reference/promises.h"
#include "reference/shapes/bounds.h"

#include <stdlib.h>

static int power_of(const struct ray_case *one, int column) {
    bool is_in_d = column >= COLUMN_D && column < COLUMN_D + 3;
    return column < COLUMN_SHAPE ? !is_in_d
                                 : one->shape->columns[column - COLUMN_SHAPE].length_power;
}

static void put(struct ray_case *one, int column, double x) {
    one->value[column] = precision_round(one->precision, x);
}

static void multiply(struct ray_case *one, int first, int count, double factor) {
    for (int column = first; column < first + count; column++) {
        put(one, column, one->value[column] * factor);
    }
}

double scene_length(const struct ray_case *one, int column) {
    const double *v = &one->value[column];
    double square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    return isnormal(square) ? sqrt(square) : length_of(v);
}

bool scene_has_unit(const struct ray_case *one, int column) {
    double excess = -1;
    for (int axis = 0; axis < 3; axis++) {
        excess = fma(one->value[column + axis], one->value[column + axis], excess);
    }
    return fabs(excess) <= UNIT_TOLERANCE * format_of(one->precision)->unit_roundoff;
}

double scene_extent(const struct ray_case *one) {
    double extent = 0;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column) && power_of(one, column) == 1) {
            double x = fabs(one->value[column]);
            extent = x > extent ? x : extent;
        }
    }
    return extent;
}

double scene_extent_in_t(const struct ray_case *one) {
    return scene_extent(one) / scene_length(one, COLUMN_D);
}

bool scene_is_short(const struct ray_case *one, int bits) {
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        double digits = ldexp(frexp(one->value[column], &(int){}), bits);
        if (!column_is_bound(column) && digits != trunc(digits)) {
            return false;
        }
    }
    return true;
}

bool column_is_radius(const struct shape *shape, int column) {
    return shape_case_column(shape, column)->group[0] == 'r';
}

bool group_is_point(const struct shape *shape, struct column_group group) {
    return group.count == 3 && shape_case_column(shape, group.first)->length_power == 1;
}

bool scene_has_negative_radius(const struct ray_case *one) {
    bool has_one = false;
    for (int column = COLUMN_SHAPE; column < shape_case_columns(one->shape); column++) {
        has_one |= column_is_radius(one->shape, column) && one->value[column] < 0;
    }
    return has_one;
}

double scene_size(const struct ray_case *one) {
    const double *last = nullptr;
    for (int column = COLUMN_SHAPE; column < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, column);
        const double *point = &one->value[column];
        if (group_is_point(one->shape, group)) {
            if (last != nullptr && last[0] == point[0] && last[1] == point[1] &&
                last[2] == point[2]) {
                return 0;
            }
            last = point;
        }
        column += group.count;
    }
    double radius = shape_bounds(one->shape, &one->value[COLUMN_SHAPE]).radius;
    return isnormal(radius) ? radius : 0;
}

struct ray_case scene_scaled(struct ray_case one, double factor) {
    for (int column = 0; column < shape_case_columns(one.shape) && factor != 1; column++) {
        int power = power_of(&one, column);
        multiply(&one, column, 1, power > 0 ? factor : power < 0 ? 1 / factor : 1);
    }
    return one;
}

struct ray_case scene_stretched(struct ray_case one, double factor) {
    multiply(&one, COLUMN_D, 3, factor);
    multiply(&one, COLUMN_T_MIN, 2, 1 / factor);
    return one;
}

struct ray_case scene_scaled_with_direction(struct ray_case one, double factor) {
    return scene_stretched(scene_scaled(one, factor), factor);
}

struct ray_case scene_axis_stretched(struct ray_case one, double factor) {
    multiply(&one, one.shape->axis_column, 3, factor);
    return one;
}

struct ray_case scene_advanced(struct ray_case one, double t) {
    for (int axis = 0; axis < 3; axis++) {
        put(&one, COLUMN_O + axis, fma(t, one.value[COLUMN_D + axis], one.value[COLUMN_O + axis]));
    }
    return one;
}

struct ray_case scene_normalised_like(struct ray_case one, const struct ray_case *like) {
    const int vectors[] = {COLUMN_D, one.shape->axis_column};
    for (int i = 0; i < 2; i++) {
        int column = vectors[i];
        if (column != NO_COLUMN && scene_has_unit(like, column) && !scene_has_unit(&one, column)) {
            multiply(&one, column, 3, 1 / scene_length(&one, column));
        }
    }
    return one;
}

struct jiggler jiggler_of(const struct ray_case *one, double reach) {
    struct jiggler jiggler = {.one = one, .state = {1, 2, 3}};
    double extent = scene_extent(one);
    for (int first = 0; first < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, first);
        double largest[2] = {}; // of the inverse lengths, and of the pure numbers
        for (int column = first; column < first + group.count; column++) {
            int power = power_of(one, column);
            if (power <= 0) {
                largest[power + 1] = fmax(largest[power + 1], fabs(one->value[column]));
            }
        }
        for (int column = first; column < first + group.count; column++) {
            int power = power_of(one, column);
            if (!column_is_bound(column) && (power > 0 || one->value[column] != 0)) {
                jiggler.step[column] = reach * (power > 0 ? extent : largest[power + 1]);
            }
        }
        first += group.count;
    }
    return jiggler;
}

struct ray_case jiggler_next(struct jiggler *jiggler) {
    struct ray_case moved = *jiggler->one;
    for (int column = 0; column < shape_case_columns(moved.shape); column++) {
        if (jiggler->step[column] != 0) {
            put(&moved, column,
                moved.value[column] + jiggler->step[column] * (2 * erand48(jiggler->state) - 1));
        }
    }
    return moved;
}
