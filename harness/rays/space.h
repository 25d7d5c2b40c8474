// Vectors, turns and powers of two over lanes, from the basic operations alone. libm's
// transcendentals would give other rays on another machine.
#pragma once

#include "reference/lanes.h"

typedef struct {
    lanes x, y, z;
} vec;

// Orthonormal and right-handed.
struct frame {
    vec x, y, z;
};

struct turn {
    lanes cos, sin;
};

// offset + slope x
INLINE lanes line(double offset, double slope, lanes x) {
    return lanes_fma(lanes_of(slope), x, lanes_of(offset));
}

INLINE vec vec_add(vec u, vec v) {
    return (vec){u.x + v.x, u.y + v.y, u.z + v.z};
}

INLINE vec vec_sub(vec u, vec v) {
    return (vec){u.x - v.x, u.y - v.y, u.z - v.z};
}

INLINE vec vec_scale(lanes s, vec v) {
    return (vec){s * v.x, s * v.y, s * v.z};
}

INLINE vec vec_divide(vec v, lanes s) {
    return (vec){v.x / s, v.y / s, v.z / s};
}

// p + s v
INLINE vec vec_step(vec p, lanes s, vec v) {
    return (vec){lanes_fma(s, v.x, p.x), lanes_fma(s, v.y, p.y), lanes_fma(s, v.z, p.z)};
}

INLINE vec vec_abs(vec v) {
    return (vec){lanes_abs(v.x), lanes_abs(v.y), lanes_abs(v.z)};
}

INLINE vec vec_select(lane_mask condition, vec yes, vec no) {
    return (vec){lanes_select(condition, yes.x, no.x), lanes_select(condition, yes.y, no.y),
                 lanes_select(condition, yes.z, no.z)};
}

INLINE lanes vec_dot(vec u, vec v) {
    return lanes_fma(u.z, v.z, lanes_fma(u.y, v.y, u.x * v.x));
}

INLINE vec vec_cross(vec u, vec v) {
    return (vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

INLINE lanes vec_length(vec v) {
    return lanes_sqrt(vec_dot(v, v));
}

INLINE vec vec_unit(vec v) {
    return vec_divide(v, vec_length(v));
}

INLINE vec vec_round(enum precision precision, vec v) {
    return (vec){lanes_round(precision, v.x), lanes_round(precision, v.y),
                 lanes_round(precision, v.z)};
}

// A nearly unit vector, made unit well beyond the working precision and then rounded once.
INLINE vec vec_round_unit(enum precision precision, vec v) {
    if (!precision_is_wide(precision)) {
        return vec_round(precision, v);
    }
    struct lanes_pair xx = two_product(v.x, v.x);
    struct lanes_pair yy = two_product(v.y, v.y);
    struct lanes_pair sum = two_sum(xx.hi, yy.hi);
    struct lanes_pair less_one = two_sum(sum.hi, lanes_of(-1));
    lanes excess = lanes_fma(v.z, v.z, less_one.hi) + (less_one.lo + sum.lo + xx.lo + yy.lo);
    return vec_step(v, -0.5 * excess, v);
}

// The unit vector along the part of v that is square to a unit axis. A pinned axis may be one of
// the world's, and v the same one; then it is the next.
INLINE vec vec_unit_across(vec v, vec axis) {
    vec across = vec_step(v, -vec_dot(v, axis), axis);
    return vec_unit(vec_select(vec_dot(across, across) == 0, (vec){v.y, v.z, v.x}, across));
}

INLINE vec vec_turn(struct turn turn, vec from, vec toward) {
    return vec_step(vec_scale(turn.cos, from), turn.sin, toward);
}

// 2^s, exact for whole s and within 0.02% between, for |s| < 1022.
INLINE lanes power_of_two(lanes s) {
    lanes shifted = (s - 0.5) + 0x1.8p52;
    lanes fraction = s - (shifted - 0x1.8p52);
    lanes whole_power = (lanes)(((lane_bits)shifted + 1023) << 52);
    lanes sag = lanes_fma(fraction, fraction, -fraction);
    return whole_power * lanes_fma(sag, line(0.3042, 0.0791, fraction), 1 + fraction);
}

// An angle from -pi/2 to pi/2 as u goes from 0 to 1, and exactly zero at 1/2. Its length is within
// 0.2% of 1, and it is as even as that.
INLINE struct turn rough_half_turn(lanes u) {
    lanes x = u - 0.5;
    lanes xx = x * x;
    return (struct turn){lanes_fma(xx, line(-4.8992, 3.5968, xx), lanes_of(1)),
                         x * lanes_fma(xx, line(-5.1368, 2.2976, xx), lanes_of(3.1406))};
}

// The same, from -pi to pi.
INLINE struct turn rough_turn(lanes u) {
    struct turn half = rough_half_turn(u);
    return (struct turn){lanes_fma(half.cos, half.cos, -(half.sin * half.sin)),
                         2 * half.cos * half.sin};
}

INLINE struct turn turn_of(lanes u) {
    struct turn rough = rough_turn(u);
    lanes length = lanes_sqrt(rough.cos * rough.cos + rough.sin * rough.sin);
    return (struct turn){rough.cos / length, rough.sin / length};
}

// Even over the sphere; (1, 0, 0) when both draws are 1/2.
INLINE vec unit_vector_of(lanes height, lanes angle) {
    struct turn turn = rough_turn(angle);
    lanes z = 2 * height - 1;
    lanes ring = lanes_sqrt((1 - z * z) / (turn.cos * turn.cos + turn.sin * turn.sin));
    return (vec){ring * turn.cos, ring * turn.sin, z};
}

// Even over all rotations, by way of a quaternion that need not have unit length. Half of them are
// enough, since q and -q are one rotation.
INLINE struct frame frame_of(lanes mix, lanes first_angle, lanes second_angle) {
    struct turn first = rough_half_turn(first_angle);
    struct turn second = rough_turn(second_angle);
    lanes weight = lanes_sqrt(lanes_fma(-mix, mix, mix));
    lanes w = mix * first.cos;
    vec v = {mix * first.sin, weight * second.cos, weight * second.sin};
    lanes scale = 2 / lanes_fma(w, w, vec_dot(v, v));
    vec s = vec_scale(scale, v);
    vec ws = vec_scale(w, s);
    lanes diagonal = lanes_fma(scale, w * w, lanes_of(-1));
    return (struct frame){
        vec_step((vec){diagonal, ws.z, -ws.y}, v.x, s),
        vec_step((vec){-ws.z, diagonal, ws.x}, v.y, s),
        vec_step((vec){ws.y, -ws.x, diagonal}, v.z, s),
    };
}
