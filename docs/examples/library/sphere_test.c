// A cmocka test of a ray-sphere function. This one is rayulp.h's; put your own in its place.
//
//   cc sphere_test.c $(pkg-config --cflags --libs librayulp rayulp cmocka) && ./a.out
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <librayulp.h>
#include <rayulp.h>

static int hit_sphere(const rayulp_case_f32 *ray, float *t, void *user) {
    (void)user;
    return rayulp_sphere_exact_f32(ray->o, ray->d, ray->shape, ray->shape[3], ray->t_min,
                                   ray->t_max, t);
}

static void spheres_are_hit_accurately(void **state) {
    (void)state;
    rayulp_settings settings = {.shape = "sphere", .families = "typical,grazing,far,inside"};
    rayulp_results *results;
    rayulp_error error;
    if (rayulp_run_f32(&settings, hit_sphere, NULL, &results, &error) != RAYULP_OK) {
        fail_msg("%s", error.message);
    }
    const rayulp_row *total = rayulp_total(results);
    if (!(total->failures == 0 && total->max_ulp <= 1)) {
        fail_msg("%s", total->summary);
    }
    rayulp_free(results);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spheres_are_hit_accurately)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
