// What a formula is written with. `real` is float or double, as REAL_BITS says. The build forbids
// contraction, so every operation below rounds once, in the order written.
#pragma once

#include "harness/kernels/formula.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

#if REAL_BITS == 32
typedef float real;
typedef uint32_t real_bits;
#define REAL_EPSILON FLT_EPSILON
#define REAL_MIN FLT_MIN
#define REAL_FUNCTION(name) name##f
#else
typedef double real;
typedef uint64_t real_bits;
#define REAL_EPSILON DBL_EPSILON
#define REAL_MIN DBL_MIN
#define REAL_FUNCTION(name) name
#endif

#define real_sqrt REAL_FUNCTION(sqrt)
#define real_abs REAL_FUNCTION(fabs)
#define real_fma REAL_FUNCTION(fma)

union real_pun {
    real value;
    real_bits bits;
};

INLINE real_bits real_to_bits(real x) {
    return (union real_pun){.value = x}.bits;
}

INLINE real real_from_bits(real_bits bits) {
    return (union real_pun){.bits = bits}.value;
}

// One instruction each, unlike fmin and fmax. If either is NaN, they give y.
INLINE real real_min(real x, real y) {
    return x < y ? x : y;
}

INLINE real real_max(real x, real y) {
    return x > y ? x : y;
}

typedef struct {
    real x, y, z;
} vec3;

struct ray {
    vec3 o, d;
    real t_min, t_max;
};

// The shape's columns, in the order of its file.
struct columns {
    real at[MAX_SHAPE_COLUMNS];
};

struct hit {
    int is_hit;
    real t;
};

INLINE vec3 vec3_at(const struct columns *shape, int column) {
    return (vec3){shape->at[column], shape->at[column + 1], shape->at[column + 2]};
}

INLINE vec3 add(vec3 u, vec3 v) {
    return (vec3){u.x + v.x, u.y + v.y, u.z + v.z};
}

INLINE vec3 sub(vec3 u, vec3 v) {
    return (vec3){u.x - v.x, u.y - v.y, u.z - v.z};
}

INLINE vec3 scale(real s, vec3 v) {
    return (vec3){s * v.x, s * v.y, s * v.z};
}

INLINE real dot(vec3 u, vec3 v) {
    return (u.x * v.x + u.y * v.y) + u.z * v.z;
}

INLINE vec3 cross(vec3 u, vec3 v) {
    return (vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// from + t d, rounded once.
INLINE vec3 fused_step(vec3 from, real t, vec3 d) {
    return (vec3){real_fma(t, d.x, from.x), real_fma(t, d.y, from.y), real_fma(t, d.z, from.z)};
}

INLINE vec3 vec3_if(int condition, vec3 u, vec3 v) {
    return (vec3){condition ? u.x : v.x, condition ? u.y : v.y, condition ? u.z : v.z};
}

// Conditions are joined with & and |: a branch would keep the compiler from vectorising.
INLINE int is_within(struct ray ray, real t) {
    return (t > ray.t_min) & (t < ray.t_max);
}

// The first of two roots that lies in the interval. A NaN lies in none, so the square root of a
// negative discriminant gives a miss by itself.
INLINE struct hit first_within(struct ray ray, real first, real second) {
    int takes_first = is_within(ray, first);
    return (struct hit){takes_first | is_within(ray, second), takes_first ? first : second};
}

// Names a value for `explain`: STEP(h, dot(f, d)). It changes nothing in the other builds.
#ifdef TRACED
INLINE double traced_real(enum step step, double x) {
    formula_record_step((struct traced_step){step, 1, {x}});
    return x;
}

INLINE vec3 traced_vec3(enum step step, vec3 v) {
    formula_record_step((struct traced_step){step, 3, {(double)v.x, (double)v.y, (double)v.z}});
    return v;
}
#define STEP(name, x) ((typeof(x))traced_real(STEP_##name, (double)(x)))
#define VECTOR_STEP(name, v) traced_vec3(STEP_##name, v)
#else
#define STEP(name, x) (x)
#define VECTOR_STEP(name, v) (v)
#endif

// Names a value that the formula has only in another form, such as D where it has 4 D.
#define IMPLIED_STEP(name, x) ((void)STEP(name, x))

// The roots, smaller first.
INLINE struct hit nearest_within(struct ray ray, real one, real other) {
    return first_within(ray, STEP(t0, other < one ? other : one),
                        STEP(t1, other < one ? one : other));
}
