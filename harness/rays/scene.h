// What a family and a shape say to each other. The family chooses a layout. The shape builds itself
// from that, and returns a patch of its surface as rounded. The family then aims at the patch. So
// each of the two is written once, and works with all of the other.
//
// A family defines NAME_family, NAME_lay_out and NAME_aim; a shape, NAME_scene and NAME_place.
#pragma once

#include "harness/rays/generator.h"
#include "harness/rays/piece_step.h"
#include "harness/rays/vectors.h"
#include "reference/filter/newton.h"

struct scene;

// One vector of rays in the making.
struct shot {
    const struct generator *generator;
    const struct scene *scene;
    const struct draws *draws;
    struct cases *cases;
    int row;
};

struct layout {
    struct frame frame; // z is the shape's axis, and x points from its middle toward the patch
    lanes size;
    vec centre;        // in sizes
    lanes squash;      // log2 of an ellipsoid's axis ratio, or a sliver's aspect ratio
    lanes axis_length; // of an axis or a normal
    bool is_unbounded; // a shape that has the choice must be, as in an exact layout
    bool is_sliver;
    lane_mask is_exact; // the frame is square to the axes and all numbers are short: keep them so
    // Only bounded shapes heed these. Elsewhere the patch is within one piece: a face, a cap, a
    // side.
    lane_mask
        at_outline;    // the patch is on the outline, as seen along its tangent, and has no normal
    lane_mask at_edge; // of those, it is where a piece ends: an edge, a corner, a rim or a seam
};

struct patch {
    vec point;   // on the surface, to the accuracy of a double
    vec normal;  // unit, outward
    vec tangent; // unit
    vec ring;   // a unit tangent. In its plane through the middle, the inside is convex; or an edge
    vec middle; // inside, as is everything between it and the point
    vec along;  // a direction with a = 0, if the shape has one; else a second tangent
    vec piercing; // in an exact layout, a direction with a = 0 that crosses at the point; or zero
    vec centre;   // c or p
    lanes size;
};

struct scene {
    unsigned traits;

    // Zeroing these columns collapses the shape: to a point, a line, or one of lower degree.
    int collapse_first, collapse_count;
};

// Strictly between `least` and `most`.
INLINE lanes words_between(int_lanes words, double least, double most) {
    lanes centred = lanes_from_ints(words ^ INT32_MIN);
    return line(least + (most - least) * (0.5 + 0x1p-33), (most - least) * 0x1p-32, centred);
}

INLINE lanes draw_between(const struct shot *shot, enum draw which, double least, double most) {
    return words_between(int_lanes_load(&shot->draws->word[which][shot->row]), least, most);
}

// More draws. The first five are for families, and the rest for shapes.
enum spare_draw {
    SPARE_FIRST,
    SPARE_SECOND,
    SPARE_THIRD,
    SPARE_FOURTH,
    SPARE_FIFTH,
    SPARE_CHOICES,
    SPARE_FORM,
    SPARE_LEAN
};

INLINE lanes draw_spare(const struct shot *shot, enum spare_draw which, double least, double most) {
    typedef uint32_t word_lanes __attribute__((vector_size(sizeof(int_lanes))));
    int last = DRAWS - 4 + (int)which % 4;
    word_lanes words = (word_lanes)int_lanes_load(&shot->draws->word[last][shot->row]);
    uint32_t multiplier = which < 4 ? DRAW_MULTIPLIER : DRAW_MULTIPLIER * DRAW_MULTIPLIER;
    return words_between((int_lanes)(words * multiplier), least, most);
}

// The rays whose number leaves this remainder. `period` is a power of two.
INLINE lane_mask is_one_in(const struct shot *shot, uint64_t period, uint64_t remainder) {
    lane_bits ray;
    memcpy(&ray, &shot->draws->ray[shot->row], sizeof ray);
    return (ray & (period - 1)) == remainder;
}

INLINE lanes draw(const struct shot *shot, enum draw which) {
    return draw_between(shot, which, 0, 1);
}

// Where the patch lies on the shape. An exact layout has it in the middle of the range.
INLINE lanes draw_place(const struct shot *shot, const struct layout *layout, enum draw which) {
    return lanes_select(layout->is_exact, lanes_of(0.5), draw(shot, which));
}

// The shape's proportions. An exact layout has 0, 1/2 or 1.
INLINE lanes form_of(const struct layout *layout, lanes u) {
    return lanes_select(layout->is_exact, 0.5 * lanes_nearest_integer(2 * u), u);
}

INLINE lanes draw_form(const struct shot *shot, const struct layout *layout, enum draw which) {
    return form_of(layout, draw(shot, which));
}

INLINE lanes draw_severity(const struct shot *shot) {
    struct severity_range range = shot->generator->severity;
    return draw_between(shot, DRAW_SEVERITY, range.lo, range.hi);
}

// A direction that has nothing to do with the shape.
INLINE vec draw_heading(const struct shot *shot) {
    return unit_vector_of(draw(shot, DRAW_HEADING_HEIGHT), draw(shot, DRAW_HEADING_ANGLE));
}

// A size from 1/2 to 2, turned at random, within a size of the world's origin on each axis.
INLINE void draw_layout(const struct shot *shot, struct layout *layout) {
    layout->frame = frame_of(draw(shot, DRAW_FRAME_MIX), draw(shot, DRAW_FRAME_FIRST),
                             draw(shot, DRAW_FRAME_SECOND));
    layout->size = power_of_two(draw_between(shot, DRAW_SIZE, -1, 1));
    layout->centre =
        (vec){draw_between(shot, DRAW_CENTRE_X, -1, 1), draw_between(shot, DRAW_CENTRE_Y, -1, 1),
              draw_between(shot, DRAW_CENTRE_Z, -1, 1)};
    layout->squash = lanes_of(2);
    layout->axis_length = lanes_of(1);
    layout->is_unbounded = false;
    layout->is_sliver = false;
    layout->is_exact = layout->at_outline = layout->at_edge = (lane_mask){};
}

// For the families that aim along the patch's tangent.
INLINE void draw_outline_layout(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
    layout->at_outline = ~(lane_mask){};
}

INLINE bool is_bounded(const struct shot *shot) {
    return shape_is_bounded(shot->generator->shape);
}

INLINE bool is_flat(const struct shot *shot) {
    return shape_is_flat(shot->generator->shape);
}

// Flat, and with no outline to aim at.
INLINE bool is_plane(const struct shot *shot) {
    return is_flat(shot) && !is_bounded(shot);
}

INLINE double *cell(const struct shot *shot, int column) {
    return &shot->cases->column[column][shot->row];
}

INLINE bool is_pinned(const struct shot *shot, int column) {
    return (shot->generator->pinned >> column & 1) != 0;
}

// Sets one of the shape's columns, and returns it as it was rounded or pinned.
INLINE lanes put_shape(const struct shot *shot, int column, lanes x) {
    x = is_pinned(shot, column) ? lanes_of(shot->generator->pin[column])
                                : lanes_round(shot->generator->precision, x);
    lanes_store(cell(shot, COLUMN_SHAPE + column), x);
    return x;
}

INLINE vec put_shape_vector(const struct shot *shot, int column, vec v) {
    return (vec){put_shape(shot, column, v.x), put_shape(shot, column + 1, v.y),
                 put_shape(shot, column + 2, v.z)};
}

// Sets an axis or a normal from a unit vector.
INLINE vec put_axis(const struct shot *shot, const struct layout *layout, int column, vec unit) {
    unit = vec_round_unit(shot->generator->precision, unit);
    return put_shape_vector(shot, column, vec_scale(layout->axis_length, unit));
}

INLINE void put_vector(const struct shot *shot, int column, vec v) {
    lanes_store(cell(shot, column), v.x);
    lanes_store(cell(shot, column + 1), v.y);
    lanes_store(cell(shot, column + 2), v.z);
}

INLINE void put_origin(const struct shot *shot, vec o) {
    put_vector(shot, COLUMN_O, vec_round(shot->generator->precision, o));
}

// Sets a unit direction, and returns it as rounded.
INLINE vec put_direction(const struct shot *shot, vec d) {
    d = vec_round_unit(shot->generator->precision, d);
    put_vector(shot, COLUMN_D, d);
    return d;
}

// A family's own t_min, held within the run's interval. The default of 0 does not hold it, or no
// default run would have a negative one.
INLINE void put_t_min(const struct shot *shot, lanes t_min) {
    const struct generator *generator = shot->generator;
    t_min = lanes_min(lanes_round(generator->precision, t_min), lanes_of(generator->t_max));
    lanes_store(cell(shot, COLUMN_T_MIN),
                generator->t_min != 0 ? lanes_max(t_min, lanes_of(generator->t_min)) : t_min);
}

// A family's own t_max, held between the ray's t_min and the run's t_max.
INLINE void put_t_max(const struct shot *shot, lanes t_max) {
    const struct generator *generator = shot->generator;
    t_max = lanes_min(lanes_round(generator->precision, t_max), lanes_of(generator->t_max));
    lanes_store(cell(shot, COLUMN_T_MAX), lanes_max(t_max, lanes_load(cell(shot, COLUMN_T_MIN))));
}

// The origin is found from the rounded direction, so that only its own rounding spoils the aim.
INLINE void put_ray_through(const struct shot *shot, vec target, vec d, lanes distance) {
    put_origin(shot, vec_step(target, -distance, put_direction(shot, d)));
}

// The most that rounding a point can move it along a normal, and a little over.
INLINE lanes rounding_reach(const struct shot *shot, const struct patch *patch) {
    double unit_roundoff = 0x1.04p0 * format_of(shot->generator->precision)->unit_roundoff;
    return vec_dot(vec_abs(patch->normal), vec_abs(patch->point)) * unit_roundoff;
}

// Sets the origin to the patch's point plus a small step, with a single rounding. For f64 the point
// is itself some ulps off the surface, which a Newton step takes out. It also lies on the grid of
// doubles, which would bias the rounding, so it slides a few ulps along the surface.
INLINE void put_origin_near_surface(const struct shot *shot, const struct patch *patch, vec step) {
    if (precision_is_wide(shot->generator->precision)) {
        put_vector(shot, COLUMN_O, patch->point);
        put_vector(shot, COLUMN_D, patch->normal);
        lanes most = 0x1p-30 * (patch->size + vec_largest(patch->point));
        step = vec_step(step,
                        is_bounded(shot) ? VECTOR_NAME(piece_step)(shot->cases, shot->row, most)
                                         : VECTOR_NAME(newton_step)(shot->cases, shot->row),
                        patch->normal);
        step = vec_step(step,
                        draw_between(shot, DRAW_FORM_SECOND, 0, 32) * rounding_reach(shot, patch),
                        patch->tangent);
    }
    put_origin(shot, vec_add(patch->point, step));
}

// 1, but for one ray in eight: half of those have 4, and half 1/4. Scaling by these is exact.
INLINE lanes draw_odd_length(const struct shot *shot) {
    lanes length = lanes_select(is_one_in(shot, 16, 1), lanes_of(4), lanes_of(1));
    return lanes_select(is_one_in(shot, 16, 9), lanes_of(0.25), length);
}

// Evenly from the middle out to 1.2 times as far as the patch.
INLINE vec draw_target(const struct shot *shot, const struct patch *patch) {
    return vec_step(patch->middle, draw_between(shot, DRAW_AIM, 0, 1.2),
                    vec_sub(patch->point, patch->middle));
}

// A ray from `distance` sizes away. Unless the shape is a plane, it hits if its target is inside.
INLINE void aim_from(const struct shot *shot, const struct patch *patch, lanes distance) {
    if (is_plane(shot)) {
        put_ray_through(shot, patch->point, draw_heading(shot), distance * patch->size);
    } else {
        put_ray_through(shot, draw_target(shot, patch), patch->tangent, distance * patch->size);
    }
}

// From 2 to 8 sizes, for the families whose severity is something else. It takes a draw that
// the shape and aim_from leave free.
INLINE lanes draw_near_distance(const struct shot *shot) {
    return power_of_two(
        draw_between(shot, is_plane(shot) ? DRAW_FORM_FIRST : DRAW_HEADING_HEIGHT, 1, 3));
}

// 1 or -1.
INLINE lanes draw_side(const struct shot *shot) {
    return lanes_times_sign(lanes_of(1), draw_between(shot, DRAW_AIM, -1, 1));
}
