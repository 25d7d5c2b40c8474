// Measures and changes of a case that hold for every shape. They go by the columns' groups and
// length powers, and round what they change to the case's precision.
#pragma once

#include "reference/cases.h"

// Of the vector that starts at this column.
double scene_length(const struct ray_case *one, int column);
bool scene_has_unit(const struct ray_case *one, int column);

// The largest coordinate or length, leaving out the bounds.
double scene_extent(const struct ray_case *one);

// The t that it takes to travel the extent.
double scene_extent_in_t(const struct ray_case *one);

// Whether no number but a bound needs more significant bits than this.
bool scene_is_short(const struct ray_case *one, int bits);

bool column_is_radius(const struct shape *shape, int column);
bool group_is_point(const struct shape *shape, struct column_group group);
bool scene_has_negative_radius(const struct ray_case *one);

// The radius of the shape's bounds. Zero if it has collapsed: it has no size or no end, or two of
// its points coincide. The case must be valid.
double scene_size(const struct ray_case *one);

// Each changes the case by a factor, and a power of two changes no rounding.
typedef struct ray_case scene_change(struct ray_case one, double factor);
scene_change scene_scaled;                // every length
scene_change scene_stretched;             // d, and the bounds so that they stay at the same points
scene_change scene_scaled_with_direction; // both, so that each t stays
scene_change scene_axis_stretched;        // the shape's normal or axis

// With the origin moved t along the ray.
struct ray_case scene_advanced(struct ray_case one, double t);

// With d, and the shape's axis, brought back to unit length if those of `like` have it.
struct ray_case scene_normalised_like(struct ray_case one, const struct ray_case *like);

// Makes cases near a given one, and always the same ones.
struct jiggler {
    const struct ray_case *one;
    double step[MAX_COLUMNS];
    unsigned short state[3];
};

// Each length moves by up to `reach` of the extent, and each other number but a zero by up to
// `reach` of the largest in its group.
struct jiggler jiggler_of(const struct ray_case *one, double reach);
struct ray_case jiggler_next(struct jiggler *jiggler);
