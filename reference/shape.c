#define ARITHMETIC "reference/exact.h"

#include "reference/shape.h"

#include "reference/shapes/all_tmpl.h"

#include <string.h>
#include <strings.h>

const struct shape *shape_at(enum shape_id id) {
#define ROW(name) &name##_shape,
    static const struct shape *const shapes[SHAPES] = {EACH_SHAPE(ROW)};
    return shapes[id];
}

const struct shape *shape_find(const char *name) {
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if (strcasecmp(name, shape_at(id)->name) == 0) {
            return shape_at(id);
        }
    }
    return nullptr;
}

const struct column *shape_case_column(const struct shape *shape, int column) {
    static const struct column ray[COLUMN_SHAPE] = {
        {"ox", "o", 1}, {"oy", "o", 1}, {"oz", "o", 1},        {"dx", "d", 0},
        {"dy", "d", 0}, {"dz", "d", 0}, {"t_min", "t_min", 1}, {"t_max", "t_max", 1},
    };
    return column < COLUMN_SHAPE ? &ray[column] : &shape->columns[column - COLUMN_SHAPE];
}

int shape_find_case_column(const struct shape *shape, const char *name) {
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (strcasecmp(shape_case_column(shape, column)->name, name) == 0) {
            return column;
        }
    }
    return -1;
}

struct column_group shape_group_at(const struct shape *shape, int column) {
    struct column_group group = {shape_case_column(shape, column)->group, column, 1};
    while (column + group.count < shape_case_columns(shape) &&
           strcmp(shape_case_column(shape, column + group.count)->group, group.name) == 0) {
        group.count++;
    }
    return group;
}

struct bounds shape_bounds(const struct shape *shape, const double *column) {
#define BOUNDS_ROW(name) name##_bounds,
    static struct bounds (*const bounds[SHAPES])(const double *) = {EACH_SHAPE(BOUNDS_ROW)};
    return bounds[shape->id](column);
}
