// Each family is what its name says, after rounding, for every shape and precision.
#include "tests/harness/bounded_families.h"

static double nearest_root(const struct ray *ray) {
    return fmin(fabs(ray->roots.t[0]), fabs(ray->roots.t[1]));
}

// Rounding a unit vector leaves |d|^2 within 2^(1-p) of 1.
static bool has_unit_direction(const struct ray *ray, int bits) {
    struct exact_pool *pool = exact_pool_new();
    number excess = exact_from_double(pool, -1);
    for (int i = 0; i < 3; i++) {
        excess = add(excess, square(exact_from_double(pool, ray->one.value[COLUMN_D + i])));
    }
    bool is_unit = fabs(mpfr_get_d(excess.value, MPFR_RNDN)) <= ldexp(1, 1 - bits);
    exact_pool_free(pool);
    return is_unit;
}

static bool is_representable(const struct ray *ray) {
    bool all = true;
    for (int column = 0; column < shape_case_columns(ray->one.shape); column++) {
        double x = ray->one.value[column];
        all &= isnan(x) || precision_round(ray->one.precision, x) == x;
    }
    return all;
}

static double t_min_of(const struct ray *ray) {
    return ray->one.value[COLUMN_T_MIN];
}

static double t_max_of(const struct ray *ray) {
    return ray->one.value[COLUMN_T_MAX];
}

static void check_any(int bits) {
    EXPECT_ALL(is_representable(ray));
    const struct family *family = generator.family;
    EXPECT_ALL(t_min_of(ray) <= t_max_of(ray));
    EXPECT_ALL(family->sets_t_min || t_min_of(ray) == 0);
    EXPECT_ALL(family->sets_t_max || isinf(t_max_of(ray)));
    if (family->id != FAMILY_degenerate) {
        EXPECT_ALL(is_valid(ray));
        if (is_bounded() && mpfr_share >= 0.01) {
            fail_test("%s %s: MPFR solved %g of the rays", precision_name(generator.precision),
                      generator.shape->name, mpfr_share);
        }
    }
    if (family->id != FAMILY_degenerate && family->id != FAMILY_segment) {
        EXPECT_SHARE(family_sets_bounds(family) ? 0.75 : 1, 1, has_unit_direction(ray, bits));
    }
}

static void for_each_scene(enum family_id id, void (*check)(int bits)) {
    for (int i = 0; i < CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        if (family_suits(family_at(id), shape)) {
            generator = generator_of(shape, (enum precision)(i / SHAPES), family_at(id), 3,
                                     vector_set_widest());
            solve_rays(RAYS);
            check_any(precision_bits(generator.precision));
            check(precision_bits(generator.precision));
        }
    }
}

static void check_typical(int) {
    EXPECT_SHARE(0.78, 0.95, ray->hits);
    EXPECT_ALL(length_at(ray, COLUMN_O) < 32);
    EXPECT_SHARE(0.4, 1, ray->k > 0);
    if (is_bounded()) {
        EXPECT_SHARE(0.78, 0.87, ray->hits);
    }
    if (is_shape(SHAPE_clipped_quadric)) {
        check_vessels();
    }
}

static void check_grazing(int bits) {
    // For a sphere, a line within 2^-12 r of the silhouette has |margin| < 2^-11.
    EXPECT_SHARE(0.2, 0.5, ray->roots.margin > 0 && ray->roots.margin < 0x1p-11);
    EXPECT_SHARE(0.2, 0.5, ray->roots.margin < 0 && ray->roots.margin > -0x1p-11);
    EXPECT_SOME(fabs(ray->roots.margin) < ldexp(1, 1 - bits));
    EXPECT_SHARE(0.44, 0.6, ray->hits);
    if (is_bounded()) {
        check_outline();
    }
}

static void check_far(int bits) {
    EXPECT_ALL(length_at(ray, COLUMN_O) > 2);
    EXPECT_SHARE(0.4, 0.6, length_at(ray, COLUMN_O) > exp2((4 + bits - 2) / 2.0));
    EXPECT_SOME(length_at(ray, COLUMN_O) > ldexp(1, bits - 3));
    EXPECT_SHARE(0.78, is_plane() ? 1 : is_bounded() ? 0.87 : 0.95, ray->hits);
    if (is_shape(SHAPE_sphere)) {
        EXPECT_SHARE(0.37, 0.46, ray->roots.margin > 0.75); // within half the radius
    }
}

static void check_inside(int bits) {
    measure_heights();
    expect_every_piece();
    EXPECT_ALL(ray->k < 0);
    EXPECT_SOME(-ray->height < ldexp(2, -bits)); // sizes go up to 2
    EXPECT_SHARE(0.35, 0.6, -ray->height > exp2(-bits / 2.0));
    EXPECT_SOME(-ray->height > 0.5);
}

static void check_surface(int bits) {
    measure_heights();
    expect_every_piece();
    EXPECT_ALL(fabs(ray->height) <= 1.01 * ldexp(length_at(ray, COLUMN_O), -bits));
    if (is_shape(SHAPE_box)) { // its faces are square to the axes, so rounding is exact
        EXPECT_ALL(ray->k == 0);
        EXPECT_SHARE(0.45, 0.55, ray->h > 0);
        return;
    }
    EXPECT_SHARE(0.2, 0.3, ray->k > 0 && ray->h > 0);
    EXPECT_SHARE(0.2, 0.3, ray->k > 0 && ray->h < 0);
    EXPECT_SHARE(0.2, 0.3, ray->k < 0 && ray->h > 0);
}

static void check_offset(int bits) {
    double most = has_column("qxx") ? bits / 2.0 - 3 : bits - 4;
    EXPECT_SHARE(0.4, 0.65, length_at(ray, COLUMN_O) > exp2((2 + most) / 2));
    EXPECT_SHARE(0.7, 0.95, ray->hits && nearest_root(ray) < 20);
}

static void check_planet(int bits) {
    measure_heights();
    expect_every_piece();
    EXPECT_ALL(ray->k > 0 && ray->height < 8);
    EXPECT_SHARE(0.4, 0.6, length_at(ray, COLUMN_O) > exp2((4 + bits - 2) / 2.0));
    EXPECT_SHARE(0.35, 0.8, ray->hits);
}

static void check_scaled(int) {
    int most = format_of(generator.precision)->max_exponent;
    EXPECT_SOME(length_at(ray, COLUMN_O) > exp2(0.93 * most));
    EXPECT_SOME(length_at(ray, COLUMN_O) < exp2(-0.9 * most));
    EXPECT_SHARE(0.78, 0.95, ray->hits);
}

// For a flat piece, h takes the place of a.
static double a_of(const struct ray *ray) {
    struct exact_pool *pool = exact_pool_new();
    struct outline outline = exact_outline(pool, &ray->one);
    double least = INFINITY;
    for (int i = 0; i < generator.shape->piece_count; i++) {
        const struct form *form = &outline.form[i];
        least = fmin(least, fabs(to_double(generator.shape->forms[i].is_flat ? form->h : form->a)));
    }
    exact_pool_free(pool);
    return is_plane() ? ray->roots.margin : least;
}

static void check_parallel(int bits) {
    EXPECT_SHARE(0.45, 1, fabs(a_of(ray)) < exp2(-bits / 2.0));
    EXPECT_SOME(fabs(a_of(ray)) < ldexp(1, 1 - bits));
    EXPECT_SOME(fabs(a_of(ray)) > 0x1p-8);
    if (is_bounded()) {
        EXPECT_SHARE(0.6, 1, ray->hits);
    }
}

static double axis_ratio(const struct ray *ray) {
    return length_at(ray, COLUMN_SHAPE + 9) / length_at(ray, COLUMN_SHAPE + 3);
}

static void check_squashed(int bits) {
    EXPECT_ALL(axis_ratio(ray) > 1.99 && axis_ratio(ray) < ldexp(1.01, bits - 4));
    EXPECT_SOME(axis_ratio(ray) > ldexp(1, bits - 5));
    EXPECT_SHARE(0.7, 1, ray->hits);
    EXPECT_SHARE(0.4, 0.6,
                 fabs(ray->one.value[COLUMN_SHAPE + 9]) > 0.5 * length_at(ray, COLUMN_SHAPE + 9));
}

// The longest edge over the height above it.
static double aspect_ratio(const struct ray *ray) {
    const double *corner = &ray->one.value[COLUMN_SHAPE];
    struct exact_pool *pool = exact_pool_new();
    number value[MAX_COLUMNS];
    exact_values(pool, &ray->one, value);
    triple a = triple_at(&value[COLUMN_SHAPE]);
    triple n = cross(triple_sub(triple_at(&value[COLUMN_SHAPE + 3]), a),
                     triple_sub(triple_at(&value[COLUMN_SHAPE + 6]), a));
    double twice_area = sqrt(mpfr_get_d(length_squared(n).value, MPFR_RNDN));
    exact_pool_free(pool);
    double longest = fmax(fmax(distance(corner, corner + 3), distance(corner + 3, corner + 6)),
                          distance(corner + 6, corner));
    return longest * longest / twice_area;
}

static bool is_needle(const struct ray *ray) {
    const double *corner = &ray->one.value[COLUMN_SHAPE];
    return fmin(fmin(distance(corner, corner + 3), distance(corner + 3, corner + 6)),
                distance(corner + 6, corner)) < 8 / aspect_ratio(ray);
}

static void check_sliver(int bits) {
    EXPECT_ALL(aspect_ratio(ray) > 1.99 && aspect_ratio(ray) < ldexp(1.25, bits - 4));
    EXPECT_SOME(aspect_ratio(ray) > ldexp(1, bits - 5));
    EXPECT_SHARE(0.45, 0.55, aspect_ratio(ray) > exp2((bits - 3) / 2.0));
    EXPECT_SHARE(0.45, 0.65, is_needle(ray));
    EXPECT_SHARE(0.75, 0.87, ray->hits);
}

static bool has_input(const struct ray *ray, int class, bool is_negative) {
    bool found = false;
    for (int column = 0; column < shape_case_columns(ray->one.shape); column++) {
        double x = ray->one.value[column];
        int its_class =
            !precision_is_wide(ray->one.precision) ? fpclassify((float)x) : fpclassify(x);
        found |= column != COLUMN_T_MAX && its_class == class && (!is_negative || signbit(x));
    }
    return found;
}

static void check_degenerate(int) {
    const struct shape *shape = generator.shape;
    EXPECT_SOME(is_valid(ray) && ray->k == 0 && ray->h < 0);
    EXPECT_SOME(is_valid(ray) && ray->k == 0 && ray->h > 0);
    EXPECT_SOME(is_valid(ray) && ray->h == 0 && ray->k != 0);
    EXPECT_SOME(is_valid(ray) && fabs(length_at(ray, COLUMN_D) - 1) > 0.5);
    EXPECT_SOME(length_at(ray, COLUMN_D) == 0);
    EXPECT_SOME(has_input(ray, FP_ZERO, true));
    EXPECT_SOME(has_input(ray, FP_SUBNORMAL, false));
    EXPECT_SOME(has_input(ray, FP_NAN, false));
    EXPECT_SOME(has_input(ray, FP_INFINITE, false));
    if (is_bounded()) {
        check_bounded_degenerate();
    }
    if (!is_plane()) {
        EXPECT_SHARE(0.04, 1, (ray->roots.flags & CROSSING_IS_TOUCH) != 0 && ray->hits);
    }
    if (!is_shape(SHAPE_sphere) && shape->kind != KIND_SOLID) {
        EXPECT_SOME((ray->roots.flags & LINE_IS_CONTAINED) != 0 ||
                    (is_shape(SHAPE_paraboloid) && ray->a == 0));
        EXPECT_SOME(is_valid(ray) && ray->a == 0 && ray->k != 0);
    }
    if (is_shape(SHAPE_cone) || is_shape(SHAPE_paraboloid) || has_column("qxx")) {
        EXPECT_SOME(is_valid(ray) && ray->a == 0 && ray->hits);
    }
    if (shape_find_case_column(shape, "r") >= 0) {
        EXPECT_SOME(is_valid(ray) && ray->one.value[shape_find_case_column(shape, "r")] == 0 &&
                    ray->hits);
    }
    if (shape->centre_column != NO_COLUMN && has_column("cx")) {
        EXPECT_SOME(ray->one.value[0] == ray->one.value[COLUMN_SHAPE] &&
                    ray->one.value[1] == ray->one.value[COLUMN_SHAPE + 1] &&
                    ray->one.value[2] == ray->one.value[COLUMN_SHAPE + 2]);
    }
}

static void check_behind(int) {
    EXPECT_ALL(ray->k > 0 && !ray->hits);
    EXPECT_SHARE(is_plane() ? 1 : 0.5, 1, ray->roots.t[0] < 0);
    EXPECT_SOME(nearest_root(ray) < 0x1p-6);
    EXPECT_SOME(nearest_root(ray) > 64);
    if (!is_plane()) {
        EXPECT_SHARE(0.1, 0.5, isnan(ray->roots.t[0]));
    }
}

// From the bound to the nearest crossing, as a share of that crossing's t.
static double gap_of(const struct ray *ray, double bound) {
    return fmin(fabs(bound / ray->roots.t[0] - 1), fabs(bound / ray->roots.t[1] - 1));
}

static int crossings_before(const struct ray *ray, double bound) {
    return (ray->roots.t[0] < bound) + (ray->roots.t[1] < bound);
}

static bool is_tie(const struct ray *ray, uint64_t at_bound) {
    return crossing_is(ray, 0, at_bound) || crossing_is(ray, 1, at_bound);
}

static void check_bound(double (*bound)(const struct ray *), uint64_t at_bound, int bits) {
    int crossings = is_flat() ? 1 : 2;
    for (int before = 0; before <= crossings; before++) {
        EXPECT_SHARE(0.12, 0.6, crossings_before(ray, bound(ray)) == before);
        EXPECT_SOME(crossings_before(ray, bound(ray)) == before && gap_of(ray, bound(ray)) > 0.25);
        EXPECT_SOME(crossings_before(ray, bound(ray)) == before &&
                    gap_of(ray, bound(ray)) < ldexp(1, 5 - bits));
    }
    EXPECT_SOME(gap_of(ray, bound(ray)) <= ldexp(1, 1 - bits) && !is_tie(ray, at_bound));
    EXPECT_SHARE(0.06, 0.09, is_tie(ray, at_bound));
    EXPECT_SHARE(0.1, 0.85, ray->k < 0);
    if (!is_plane()) {
        EXPECT_SOME(crossing_is(ray, 0, CROSSING_IS_TOUCH));
    }
    if (is_shape(SHAPE_cone) || is_shape(SHAPE_paraboloid) || has_column("qxx")) {
        EXPECT_SOME(ray->a == 0 && ray->hits);
    }
    EXPECT_SOME(nearest_root(ray) > 0x1p10);
    EXPECT_SOME(nearest_root(ray) > 0 && nearest_root(ray) < 0x1p-10);
}

static void check_t_max(int bits) {
    EXPECT_ALL(t_max_of(ray) > 0 && isfinite(t_max_of(ray)));
    check_bound(t_max_of, CROSSING_AT_MAX, bits);
}

static void check_t_min(int bits) {
    EXPECT_ALL(isfinite(t_min_of(ray)) && t_min_of(ray) < t_max_of(ray));
    EXPECT_SHARE(0.25, 0.5, t_min_of(ray) < 0);
    EXPECT_SHARE(0.45, 0.55, isinf(t_max_of(ray)));
    EXPECT_SOME(t_max_of(ray) < 0);
    EXPECT_SOME(t_min_of(ray) < 0 && ray->k == 0);
    EXPECT_SOME(t_min_of(ray) < ray->roots.t[0] && ray->roots.t[0] < 0);
    EXPECT_SOME(length_at(ray, COLUMN_D) > 3);
    EXPECT_SOME(length_at(ray, COLUMN_D) < 0.3);
    check_bound(t_min_of, CROSSING_AT_MIN, bits);
}

static int zeros_at(const struct ray *ray, int column) {
    const double *v = &ray->one.value[column];
    return (v[0] == 0) + (v[1] == 0) + (v[2] == 0);
}

static void check_segment(int) {
    EXPECT_ALL(t_max_of(ray) == 1);
    EXPECT_SHARE(0.125, 0.13, zeros_at(ray, COLUMN_D) == 2);
    EXPECT_SHARE(0.0625, 0.07, zeros_at(ray, COLUMN_O) == 1);
    EXPECT_ALL(length_at(ray, COLUMN_D) >= 0x1p-10 && length_at(ray, COLUMN_D) <= 0x1p10);
    for (int exponent = -10; exponent < 10; exponent++) {
        EXPECT_SHARE(0.03, 0.07, ilogb(length_at(ray, COLUMN_D)) == exponent);
    }
    EXPECT_SHARE(0.3, 0.6, crossings_before(ray, 1) > crossings_before(ray, 0));
    EXPECT_SHARE(0.15, 0.5, ray->hits && crossings_before(ray, 1) == crossings_before(ray, 0));
    EXPECT_SHARE(0.15, 0.6, ray->k < 0);
    EXPECT_SOME(!ray->hits && ray->roots.t[0] < 0);
}

// An axis or a normal, a row of an ellipsoid's matrix, or a quadric's mixed terms.
static bool is_square_to_the_axes(const struct ray *ray) {
    int axis = generator.shape->axis_column;
    if (has_column("ax")) { // a rod's ends share two coordinates, and a triangle's corners one
        const double *a = column_of(ray, "ax");
        int shared = 0;
        for (int i = 0; i < 3; i++) {
            shared += a[i] == a[3 + i] && (!is_flat() || a[i] == a[6 + i]);
        }
        return shared == (is_flat() ? 1 : 2);
    }
    return axis != NO_COLUMN           ? zeros_at(ray, axis) == 2
           : is_shape(SHAPE_ellipsoid) ? zeros_at(ray, COLUMN_SHAPE + 3) == 2
           : has_column("qxx")         ? zeros_at(ray, COLUMN_SHAPE + 3) == 3
                                       : is_shape(SHAPE_sphere) || is_shape(SHAPE_box);
}

static void check_aligned(int) {
    EXPECT_ALL(is_square_to_the_axes(ray));
    EXPECT_ALL(zeros_at(ray, COLUMN_D) == 1 || zeros_at(ray, COLUMN_D) == 2);
    for (int column = COLUMN_D; column < COLUMN_D + 3; column++) {
        EXPECT_SHARE(0.2, 0.3, ray->one.value[column] == 0 && signbit(ray->one.value[column]));
        EXPECT_SHARE(0.2, 0.3, ray->one.value[column] == 0 && !signbit(ray->one.value[column]));
        EXPECT_SHARE(0.05, 0.12, ray->one.value[column] == 1);
        EXPECT_SHARE(0.05, 0.12, ray->one.value[column] == -1);
    }
    EXPECT_SHARE(is_flat() && is_bounded() ? 0.25 : 0.3, 0.9, ray->hits);
    if (generator.shape->corner_column != NO_COLUMN) {
        check_slabs();
    }
    if (generator.shape->axis_column != NO_COLUMN) {
        EXPECT_SHARE(0.125, 0.125, length_at(ray, generator.shape->axis_column) != 1);
    }
    EXPECT_SHARE(0.05, 0.6, ray->k < 0);
    EXPECT_SOME(!ray->hits && ray->roots.t[0] < 0);
    if (is_flat() || is_shape(SHAPE_cylinder) || is_shape(SHAPE_paraboloid)) {
        EXPECT_SOME(ray->a == 0 && (ray->h == 0 || !is_flat()) && ray->k < 0);
        EXPECT_SOME(ray->a == 0 && (ray->h == 0 || !is_flat()) && ray->k > 0);
    }
}

#define FAMILY_TEST(name)                                                                          \
    TEST(name##_is_what_it_says) {                                                                 \
        for_each_scene(FAMILY_##name, check_##name);                                               \
    }
EACH_FAMILY(FAMILY_TEST)

TEST(a_pinned_radius_is_kept_and_aimed_at) {
    generator = generator_of(shape_at(SHAPE_sphere), PRECISION_F32, family_at(FAMILY_typical), 3,
                             vector_set_widest());
    generator.pinned = 1U << 3;
    generator.pin[3] = 1000;
    solve_rays(RAYS);
    EXPECT_ALL(ray->one.value[COLUMN_SHAPE + 3] == 1000);
    EXPECT_SHARE(0.78, 0.88, ray->hits && ray->roots.t[0] > 990);
}

TEST(a_familys_own_bounds_stay_within_the_runs) {
    for (enum family_id id = 0; id < FAMILIES; id++) {
        generator = generator_of(shape_at(SHAPE_sphere), PRECISION_F32, family_at(id), 3,
                                 vector_set_widest());
        generator.t_min = 0.5;
        generator.t_max = 4;
        solve_rays(RAYS);
        EXPECT_ALL(0.5 <= t_min_of(ray) && t_min_of(ray) <= t_max_of(ray) && t_max_of(ray) <= 4);
        bool sets_t_min = generator.family->sets_t_min;
        bool sets_t_max = generator.family->sets_t_max;
        EXPECT_SHARE(sets_t_min ? 0.2 : 0, sets_t_min ? 1 : 0, t_min_of(ray) > 0.5);
        EXPECT_SHARE(sets_t_max ? 0.2 : 0, sets_t_max ? 1 : 0, t_max_of(ray) < 4);
    }
}

#define FAMILY_ROW(name) cmocka_unit_test(name##_is_what_it_says),
RUN_TESTS(EACH_FAMILY(FAMILY_ROW) cmocka_unit_test(any_of_a_bounded_shapes_groups_may_be_pinned),
          cmocka_unit_test(a_familys_own_bounds_stay_within_the_runs),
          cmocka_unit_test(a_pinned_radius_is_kept_and_aimed_at))
