// The routines as a user's kernels, for C and C++. With EXACT, the f32 sphere is the exact one.
#include "rayulp.h"

#ifdef FLUSH_TO_ZERO
#include <pmmintrin.h>
#define SET_MODE _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON)
#else
#define SET_MODE
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define KERNEL(name, real, call)                                                                   \
    int rayulp_##name(const real o[3], const real d[3], const real shape[], real t_min,            \
                      real t_max, real *t);                                                        \
    int rayulp_##name(const real o[3], const real d[3], const real shape[], real t_min,            \
                      real t_max, real *t) {                                                       \
        SET_MODE;                                                                                  \
        return call;                                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(misc-use-internal-linkage): rayulp looks them up by name
#ifdef EXACT
KERNEL(sphere_f32, float, rayulp_sphere_exact_f32(o, d, shape, shape[3], t_min, t_max, t))
KERNEL(plane_f32, float, rayulp_plane_exact_f32(o, d, shape, shape + 3, t_min, t_max, t))
KERNEL(plane_eq_f32, float, rayulp_plane_eq_exact_f32(o, d, shape, shape[3], t_min, t_max, t))
#else
KERNEL(sphere_f32, float, rayulp_sphere_compensated_f32(o, d, shape, shape[3], t_min, t_max, t))
KERNEL(sphere_f64, double, rayulp_sphere_compensated_f64(o, d, shape, shape[3], t_min, t_max, t))
KERNEL(cylinder_f32, float,
       rayulp_cylinder_compensated_f32(o, d, shape, shape + 3, shape[6], t_min, t_max, t))
KERNEL(cylinder_f64, double,
       rayulp_cylinder_compensated_f64(o, d, shape, shape + 3, shape[6], t_min, t_max, t))
#endif
// NOLINTEND(misc-use-internal-linkage)
