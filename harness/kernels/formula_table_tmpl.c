// The table of built-in kernels, in the order in which they are listed and run.
#include "harness/kernels/define_tmpl.h"

#if REAL_BITS == 32
#define F32_ONLY(entry) entry
#else
#define F32_ONLY(entry)
#endif

// clang-format off
#define EACH_FORMULA(X) \
    X(sphere_naive) X(sphere_stable) X(sphere_stable_unordered) X(sphere_stable_band) \
    X(sphere_stable_band_miss) X(sphere_textbook) X(sphere_perpendicular) X(sphere_gems) \
    X(sphere_shifted) X(sphere_refined) X(sphere_interval) F32_ONLY(X(sphere_wide)) \
    X(sphere_compensated) F32_ONLY(X(sphere_exact)) \
    X(plane_naive) X(plane_one_sided) X(plane_stable) F32_ONLY(X(plane_exact)) \
    X(plane_eq_naive) X(plane_eq_one_sided) X(plane_eq_stable) F32_ONLY(X(plane_eq_exact)) \
    X(ellipsoid_naive) X(ellipsoid_stable) X(ellipsoid_local) X(ellipsoid_world) \
    X(cylinder_naive) X(cylinder_stable) X(cylinder_compensated) \
    X(cone_naive) X(cone_stable) \
    X(paraboloid_naive) X(paraboloid_stable) \
    X(quadric_naive) X(quadric_stable) \
    X(triangle_naive) X(triangle_threshold) X(triangle_plucker) X(triangle_stable) \
    X(triangle_watertight) \
    X(box_naive) X(box_stable) X(box_conservative) \
    X(disc_naive) X(disc_stable) \
    X(capsule_naive) X(capsule_stable) \
    X(capped_cylinder_naive) X(capped_cylinder_stable) \
    X(capped_cone_naive) X(capped_cone_stable) \
    X(clipped_quadric_naive) X(clipped_quadric_stable)
// clang-format on

#define DECLARE(function) extern const struct formula FORMULA_OF(function);
EACH_FORMULA(DECLARE)

#define ADDRESS(function) &FORMULA_OF(function),
static const struct formula *const formulas[] = {EACH_FORMULA(ADDRESS)};

const struct formula_table VECTOR_NAME(PASTE(formulas, REAL_BITS)) = {
    sizeof formulas / sizeof formulas[0], formulas};
