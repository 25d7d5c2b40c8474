// The table of built-in kernels, in the order in which they are listed and run.
#include "harness/kernels/formulas/compensated_tmpl.h"
#include "harness/kernels/formulas/cone_tmpl.h"
#include "harness/kernels/formulas/cylinder_tmpl.h"
#include "harness/kernels/formulas/ellipsoid_local_tmpl.h"
#include "harness/kernels/formulas/ellipsoid_tmpl.h"
#include "harness/kernels/formulas/ellipsoid_world_tmpl.h"
#include "harness/kernels/formulas/paraboloid_tmpl.h"
#include "harness/kernels/formulas/plane_naive_tmpl.h"
#include "harness/kernels/formulas/plane_stable_tmpl.h"
#include "harness/kernels/formulas/quadric_tmpl.h"
#include "harness/kernels/formulas/sphere_gems_tmpl.h"
#include "harness/kernels/formulas/sphere_interval_tmpl.h"
#include "harness/kernels/formulas/sphere_naive_tmpl.h"
#include "harness/kernels/formulas/sphere_perpendicular_tmpl.h"
#include "harness/kernels/formulas/sphere_refined_tmpl.h"
#include "harness/kernels/formulas/sphere_shifted_tmpl.h"
#include "harness/kernels/formulas/sphere_stable_band_tmpl.h"
#include "harness/kernels/formulas/sphere_stable_tmpl.h"
#include "harness/kernels/formulas/sphere_stable_unordered_tmpl.h"
#include "harness/kernels/formulas/sphere_textbook_tmpl.h"
#if REAL_BITS == 32
#include "harness/kernels/formulas/exact_tmpl.h"
#include "harness/kernels/formulas/sphere_wide_tmpl.h"
#define F32_ONLY(formula) (formula),
#else
#define F32_ONLY(formula)
#endif

// clang-format off
static const struct formula *const formulas[] = {
    &sphere_naive_formula,
    &sphere_stable_formula,
    &sphere_stable_unordered_formula,
    &sphere_stable_band_formula,
    &sphere_stable_band_miss_formula,
    &sphere_textbook_formula,
    &sphere_perpendicular_formula,
    &sphere_gems_formula,
    &sphere_shifted_formula,
    &sphere_refined_formula,
    &sphere_interval_formula,
    F32_ONLY(&sphere_wide_formula)
    &sphere_compensated_formula,
    F32_ONLY(&sphere_exact_formula)
    &plane_naive_formula,
    &plane_one_sided_formula,
    &plane_stable_formula,
    F32_ONLY(&plane_exact_formula)
    &plane_eq_naive_formula,
    &plane_eq_one_sided_formula,
    &plane_eq_stable_formula,
    F32_ONLY(&plane_eq_exact_formula)
    &ellipsoid_naive_formula,
    &ellipsoid_stable_formula,
    &ellipsoid_local_formula,
    &ellipsoid_world_formula,
    &cylinder_naive_formula,
    &cylinder_stable_formula,
    &cylinder_compensated_formula,
    &cone_naive_formula,
    &cone_stable_formula,
    &paraboloid_naive_formula,
    &paraboloid_stable_formula,
    &quadric_naive_formula,
    &quadric_stable_formula,
};
// clang-format on

const struct formula_table VECTOR_NAME(PASTE(formulas, REAL_BITS)) = {
    sizeof formulas / sizeof formulas[0], formulas};
