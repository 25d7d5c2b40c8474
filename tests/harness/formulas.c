// The kernels are their formulas, operation for operation. Here each operation is done in MPFR at
// the working precision, so no compiler can have fused or reordered it.
#include "harness/engine/family_run.h"
#include "reports/base/fail.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <mpfr.h>

static enum precision precision;

static double rounded(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), double x,
                      double y) {
    MPFR_DECL_INIT(left, 53);
    MPFR_DECL_INIT(right, 53);
    MPFR_DECL_INIT(result, 256); // enough that rounding twice is harmless
    mpfr_set_d(left, x, MPFR_RNDN);
    mpfr_set_d(right, y, MPFR_RNDN);
    operation(result, left, right, MPFR_RNDN);
    return !precision_is_wide(precision) ? (double)mpfr_get_flt(result, MPFR_RNDN)
                                         : mpfr_get_d(result, MPFR_RNDN);
}

#define plus(x, y) rounded(mpfr_add, x, y)
#define minus(x, y) rounded(mpfr_sub, x, y)
#define times(x, y) rounded(mpfr_mul, x, y)
#define over(x, y) rounded(mpfr_div, x, y)

static double root_of(double x) {
    return precision_round(precision, sqrt(x));
}

static double fused(double x, double y, double z) {
    return precision_is_wide(precision) ? fma(x, y, z) : (double)fmaf((float)x, (float)y, (float)z);
}

static double inner(const double *u, const double *v) {
    return plus(plus(times(u[0], v[0]), times(u[1], v[1])), times(u[2], v[2]));
}

struct sphere {
    const double *o, *d, *c;
    double r, f[3];
};

// In the order in which they are tried. NaN stands for none.
struct two_roots {
    double t[2];
};

static struct two_roots sorted(double x, double y) {
    return y < x ? (struct two_roots){{y, x}} : (struct two_roots){{x, y}};
}

static double k_at(const double *f, double r) {
    return minus(inner(f, f), times(r, r));
}

static struct two_roots naive(const struct sphere *x) {
    double h = inner(x->f, x->d);
    double s = root_of(minus(times(h, h), k_at(x->f, x->r)));
    return (struct two_roots){{minus(-h, s), plus(-h, s)}};
}

static struct two_roots stable(const struct sphere *x) {
    double q = naive(x).t[inner(x->f, x->d) > 0 ? 0 : 1];
    return sorted(q, q == 0 ? 0 : over(k_at(x->f, x->r), q));
}

static struct two_roots perpendicular(const struct sphere *x) {
    double per_a = over(1, inner(x->d, x->d));
    double middle = times(-inner(x->f, x->d), per_a);
    double l[3];
    for (int i = 0; i < 3; i++) {
        l[i] = plus(x->f[i], times(middle, x->d[i]));
    }
    double half = root_of(times(-k_at(l, x->r), per_a));
    return (struct two_roots){{minus(middle, half), plus(middle, half)}};
}

static struct two_roots shifted(const struct sphere *x) {
    double a = inner(x->d, x->d);
    double shift = over(-inner(x->f, x->d), root_of(a));
    double l[3];
    for (int i = 0; i < 3; i++) {
        l[i] = minus(fused(shift, x->d[i], x->o[i]), x->c[i]);
    }
    double h = inner(l, x->d);
    double k = k_at(l, x->r);
    double s = root_of(fused(h, h, -times(a, k)));
    double q = h >= 0 ? minus(-h, s) : plus(-h, s);
    return sorted(plus(shift, over(q, a)), plus(shift, q == 0 ? 0 : over(k, q)));
}

static struct two_roots refined(const struct sphere *x) {
    double per_length = over(1, root_of(inner(x->d, x->d)));
    double f[3] = {x->f[0], x->f[1], x->f[2]};
    double unit[3];
    for (int i = 0; i < 3; i++) {
        unit[i] = times(x->d[i], per_length);
    }
    double h = inner(f, unit);
    double discriminant = minus(times(h, h), k_at(f, x->r));
    double s = discriminant > 0 ? root_of(discriminant) : (double)NAN;
    double lower = minus(-h, s);
    double shift = 0;
    if (fabs(lower) > times(10, x->r)) {
        shift = lower;
        for (int i = 0; i < 3; i++) {
            f[i] = plus(f[i], times(shift, unit[i]));
        }
        h = inner(f, unit);
        discriminant = minus(times(h, h), k_at(f, x->r));
        if (discriminant > 0) {
            s = root_of(discriminant);
            lower = plus(shift, minus(-h, s));
        }
    }
    return (struct two_roots){
        {times(lower, per_length), times(plus(plus(-h, s), shift), per_length)}};
}

struct method {
    const char *name;
    struct two_roots (*roots)(const struct sphere *x);
};

static struct answer by_the_book(const struct ray_case *one, const struct method *method) {
    const double *value = one->value;
    struct sphere x = {.o = &value[COLUMN_O],
                       .d = &value[COLUMN_D],
                       .c = &value[COLUMN_SHAPE],
                       .r = value[COLUMN_SHAPE + 3]};
    for (int i = 0; i < 3; i++) {
        x.f[i] = minus(x.o[i], x.c[i]);
    }
    struct two_roots roots = method->roots(&x);
    for (int i = 0; i < 2; i++) {
        if (roots.t[i] > value[COLUMN_T_MIN] && roots.t[i] < value[COLUMN_T_MAX]) {
            return (struct answer){true, roots.t[i]};
        }
    }
    return (struct answer){false, 0};
}

static struct pool *pool_of(const char *first, const char *second, enum vector_set set) {
    struct kernel_choice choice = {.count = 2,
                                   .request = {{.what = (char *)first}, {.what = (char *)second}},
                                   .vector_set = set};
    return pool_new(&(struct engine_settings){pipeline_default_settings(set), 1},
                    lineup_of_all(&choice, shape_at(SHAPE_sphere), precision));
}

static void check_family(const struct method *method, enum family_id family, enum vector_set set) {
    static struct cases cases;
    struct pool *pool = pool_of(method->name, "gems", set);
    struct generator generator =
        generator_of(shape_at(SHAPE_sphere), precision, family_at(family), 5, set);
    generator_fill(&generator, 1, BATCH, &cases);
    const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), &cases);
    for (int i = 0; i < BATCH; i++) {
        struct ray_case one = cases_get(&cases, i);
        struct answer expected = by_the_book(&one, method);
        const struct answers *found = &judged->kernel[0].answers;
        if (found->hit[i] != expected.hit || (expected.hit && found->t[i] != expected.t)) {
            fail_test("%s departs from its formula: %s", method->name, sample_text(&one));
        }
    }
    pool_free(pool, nullptr);
}

TEST(kernels_equal_their_formulas) {
    const struct method methods[] = {{"naive", naive},
                                     {"stable", stable},
                                     {"perpendicular", perpendicular},
                                     {"shifted", shifted},
                                     {"refined", refined}};
    for (precision = 0; precision < PRECISIONS; precision++) {
        for (enum family_id family = 0; family <= FAMILY_scaled; family++) {
            for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
                for (int i = 0; i < COUNT_OF(methods); i++) {
                    check_family(&methods[i], family, set);
                }
            }
        }
    }
}

TEST(stable_unordered_is_caught_returning_the_far_root) {
    precision = PRECISION_F32;
    struct pool *pool = pool_of("stable", "stable-unordered", vector_set_widest());
    struct generator generator = generator_of(shape_at(SHAPE_sphere), precision,
                                              family_at(FAMILY_typical), 5, vector_set_widest());
    struct group *group = family_run(pool, &generator, (struct ray_range){1, 10000});
    assert_true(group->kernel[0].outcome[OUTCOME_TRUE_HIT] > 8000);
    assert_int_equal(group->kernel[0].outcome[OUTCOME_WRONG_ROOT], 0);
    assert_int_equal(group->kernel[1].outcome[OUTCOME_WRONG_ROOT],
                     group->kernel[0].outcome[OUTCOME_TRUE_HIT]);
    group_free(group);
    pool_free(pool, nullptr);
}

// A slip in any formula would show on these easy rays.
TEST(every_other_kernel_is_close_on_typical_rays) {
    for (int i = 0; i < CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        precision = (enum precision)(i / SHAPES);
        struct kernel_choice choice = {
            .count = 1, .request = {{.what = (char *)"all"}}, .vector_set = vector_set_widest()};
        struct pool *pool =
            pool_new(&(struct engine_settings){pipeline_default_settings(choice.vector_set), 1},
                     lineup_of_all(&choice, shape, precision));
        struct generator generator =
            generator_of(shape, precision, family_at(FAMILY_typical), 5, choice.vector_set);
        struct group *group = family_run(pool, &generator, (struct ray_range){1, 5000});
        for (const struct kernel_results *kernel = group->kernel;
             kernel < group->kernel + group->kernel_count; kernel++) {
            bool is_close = kernel->contract.judges_only_hit || kernel_percentile(kernel, 50) <= 8;
            if (strcmp(kernel->name, "stable-unordered") != 0 &&
                (kernel_failures(kernel) > 5 || kernel->outcome[OUTCOME_TRUE_HIT] < 1000 ||
                 !is_close)) {
                fail_test("%s %s is off on typical rays", shape->name, kernel->name);
            }
        }
        group_free(group);
        pool_free(pool, nullptr);
    }
}

RUN_TESTS(cmocka_unit_test(kernels_equal_their_formulas),
          cmocka_unit_test(stable_unordered_is_caught_returning_the_far_root),
          cmocka_unit_test(every_other_kernel_is_close_on_typical_rays))
