#include "reference/floor/floor.h"
#include "harness/rays/generator.h"
#include "reference/oracle.h"
#include "reference/rescale.h"
#include "reference/truth.h"
#include "reference/ulp.h"
#include "reports/base/fail.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <stdlib.h>

static struct ray_case sphere_case(enum precision precision, const double o[3], const double d[3],
                                   double r) {
    return (struct ray_case){shape_at(SHAPE_sphere),
                             precision,
                             {o[0], o[1], o[2], d[0], d[1], d[2], 0, (double)INFINITY, 0, 0, 0, r}};
}

static void assert_near(double x, double wanted) {
    if (!(fabs(x - wanted) <= 1e-6 * fabs(wanted))) {
        fail_test("got %.17g, wanted %.17g", x, wanted);
    }
}

// t = (5 - 1) / 1, and the three numbers move by 2, 1/2 and 1/2 of the epsilon.
TEST(a_head_on_ray_has_the_floor_worked_out_by_hand) {
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        struct ray_case one = sphere_case(precision, (double[]){0, 0, -5}, (double[]){0, 0, 1}, 1);
        struct input_floor floor = exact_floor(&one, (struct contract){});
        assert_false(floor.can_flip);
        assert_near(floor.shift, (2 + 0.5 + 4 * 0.5) * ulp_of(precision, 1));
        assert_near(floor.ulps, 4.5 / 4);
    }
}

// The origin's and the radius's half ulps add up to a whole one, which just closes a gap of one.
TEST(the_silhouette_is_in_doubt_for_exactly_one_ulp) {
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        for (int gap = -3; gap <= 3; gap++) {
            double x = 1.5 + gap * ulp_of(precision, 1.5);
            struct ray_case one =
                sphere_case(precision, (double[]){x, 0, -7}, (double[]){0, 0, 1}, 1.5);
            assert_int_equal(exact_floor(&one, (struct contract){}).can_flip, gap == 0 || gap == 1);
        }
    }
}

// An f32 case moved by half ulps is an f64 case, so the oracle can solve every corner of its box.
struct box {
    struct cases cases;
    struct crossing_columns roots;
    struct truths truths;
};

static void solve_box(struct box *box, struct oracle *oracle, struct contract contract) {
    assert_true(oracle_solve(oracle, &box->cases, &box->roots, &(int){}));
    truths_find_generic(&box->cases, &box->roots, contract, &box->truths);
}

static struct input_floor floor_of_all_corners(struct box *box, struct oracle *oracle,
                                               struct ray_case one, struct contract contract) {
    one.precision = PRECISION_F64;
    box->cases.count = 0;
    cases_append(&box->cases, &one, 1);
    solve_box(box, oracle, contract);
    double t = box->truths.t[0];
    struct input_floor floor = {.shift = isnan(t) ? t : 0};
    int inputs = shape_case_columns(one.shape) - 2;
    for (unsigned first = 0; first < 1U << inputs; first += BATCH) {
        box->cases.count = 0;
        for (unsigned corner = first; corner < first + BATCH; corner++) {
            struct ray_case moved = one;
            for (int i = 0; i < inputs; i++) {
                double *x = &moved.value[i < COLUMN_T_MIN ? i : i + 2];
                *x += *x == 0 ? 0 : ((corner >> i & 1) - 0.5) * ulp_of(PRECISION_F32, *x);
            }
            cases_append(&box->cases, &moved, 1);
        }
        solve_box(box, oracle, contract);
        for (int row = 0; row < BATCH; row++) {
            floor.can_flip |= isnan(box->truths.t[row]) != isnan(t);
            floor.shift = fmax(floor.shift, fabs(box->truths.t[row] - t));
        }
    }
    return floor;
}

static struct cases *family_cases(enum shape_id shape, enum precision precision,
                                  enum family_id family, int count) {
    struct cases *cases = allocate(1, sizeof *cases);
    struct generator generator =
        generator_of(shape_at(shape), precision, family_at(family), 7, VECTOR_GENERIC);
    generator_fill(&generator, 1, count, cases);
    return cases;
}

TEST(the_search_finds_what_trying_every_corner_finds) {
    const enum shape_id shapes[] = {SHAPE_sphere, SHAPE_plane, SHAPE_plane_eq, SHAPE_cone};
    const enum family_id families[] = {FAMILY_typical, FAMILY_grazing, FAMILY_far, FAMILY_surface};
    struct oracle_settings settings = oracle_default_settings(vector_set_widest());
    struct oracle *oracle = oracle_new(&settings);
    struct box *box = allocate(1, sizeof *box);
    int flips = 0;
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(families); i++) {
        struct cases *cases = family_cases(shapes[i / COUNT_OF(families)], PRECISION_F32,
                                           families[i % COUNT_OF(families)], 64);
        for (int row = 0; row < cases->count; row++) {
            struct ray_case one = cases_get(cases, row);
            struct contract contract = {.faces = (enum faces)(row % FACES_KINDS)};
            struct input_floor all = floor_of_all_corners(box, oracle, one, contract);
            struct input_floor found = exact_floor(&one, contract);
            // Where a hit can be lost, the corner that moves it most may be any that keeps it.
            if (found.can_flip != all.can_flip ||
                (!all.can_flip && fabs(found.shift - all.shift) > 0.05 * all.shift) ||
                isnan(found.shift) != isnan(all.shift)) {
                fail_test("flips %d, shift %g; every corner gives %d, %g: %s", found.can_flip,
                          found.shift, all.can_flip, all.shift, sample_text(&one));
            }
            flips += all.can_flip;
        }
        free(cases);
    }
    assert_in_range(flips, 50, 500);
    free(box);
    oracle_free(oracle);
}

static int count_differences(struct cases *cases) {
    struct cases *scaled = allocate(1, sizeof *scaled);
    *scaled = *cases;
    if (precision_is_wide(cases->precision) || shape_is_bounded(cases->shape)) {
        rescale_cases(scaled, (double[BATCH]){});
    }
    int differences = 0;
    for (int row = 0; row < cases->count; row++) {
        struct ray_case one = cases_get(cases, row);
        struct input_floor exact = exact_floor(&one, (struct contract){});
        one = cases_get(scaled, row);
        struct input_floor quick = quick_floor_generic(&one, (struct contract){});
        struct input_floor widest =
            (*VECTOR_PICK(quick_floor, vector_set_widest()))(&one, (struct contract){});
        assert_true(widest.can_flip == quick.can_flip && !islessgreater(widest.ulps, quick.ulps));
        differences += quick.can_flip != exact.can_flip || isnan(quick.ulps) != isnan(exact.ulps) ||
                       fabs(quick.ulps - exact.ulps) > 0.1 * exact.ulps;
    }
    free(scaled);
    free(cases);
    return differences;
}

TEST(the_quick_floor_nearly_always_agrees_with_the_exact_one) {
    const enum family_id families[] = {FAMILY_far,     FAMILY_grazing, FAMILY_offset,
                                       FAMILY_planet,  FAMILY_scaled,  FAMILY_parallel,
                                       FAMILY_squashed};
    int rays = 0;
    int differences = 0;
    for (enum shape_id shape = 0; shape < SHAPES; shape++) {
        for (int i = 0; i < COUNT_OF(families) * PRECISIONS; i++) {
            enum family_id family = families[i / PRECISIONS];
            if (family_suits(family_at(family), shape_at(shape))) {
                differences += count_differences(
                    family_cases(shape, (enum precision)(i % PRECISIONS), family, 64));
                rays += 64;
            }
        }
    }
    assert_in_range(differences, 0, rays / 200);
}

TEST(the_exact_floor_knows_a_hit_as_the_oracle_does_on_hard_cases) {
    struct random random = {.seed = 5};
    struct oracle_settings settings = oracle_default_settings(VECTOR_GENERIC);
    struct oracle *oracle = oracle_new(&settings);
    struct box *box = allocate(1, sizeof *box);
    for (int i = 0; i < 3000; i++) {
        struct ray_case one =
            sample_case(&random, (enum sample_kind)(i % SAMPLE_KINDS),
                        shape_at((enum shape_id)(i % SHAPES)), (enum precision)(i / SHAPES % 2));
        struct contract contract = {.faces = (enum faces)random_int(&random, 0, FACES_KINDS - 1),
                                    .closed_ends = random_int(&random, 0, 1) == 1};
        box->cases.count = 0;
        cases_append(&box->cases, &one, 1);
        solve_box(box, oracle, contract);
        if (!case_is_invalid(&one) && !row_set_has(&box->truths.unjudged, 0) &&
            isnan(exact_floor(&one, contract).shift) != isnan(box->truths.t[0])) {
            fail_test("%s: %s", contract_text(contract).text, sample_text(&one));
        }
    }
    free(box);
    oracle_free(oracle);
}

RUN_TESTS(cmocka_unit_test(a_head_on_ray_has_the_floor_worked_out_by_hand),
          cmocka_unit_test(the_silhouette_is_in_doubt_for_exactly_one_ulp),
          cmocka_unit_test(the_search_finds_what_trying_every_corner_finds),
          cmocka_unit_test(the_quick_floor_nearly_always_agrees_with_the_exact_one),
          cmocka_unit_test(the_exact_floor_knows_a_hit_as_the_oracle_does_on_hard_cases))
