#include "harness/rays/generator.h"

#include "tests/support/test.h"

#include <math.h>
#include <xxhash.h>

static struct cases cases;

// Of rays first to first + count - 1 of every family, made `step` at a time.
static uint64_t hash_of_all_rays(enum vector_set set, uint64_t seed, uint64_t first, int count,
                                 int step) {
    uint64_t hash = 0;
    for (int i = 0; i < FAMILIES * CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        const struct family *family = family_at((enum family_id)(i / SHAPES % FAMILIES));
        struct generator generator =
            generator_of(shape, (enum precision)(i / SHAPES / FAMILIES), family, seed, set);
        for (int done = 0; done < count && family_suits(family, shape); done += step) {
            generator_fill(&generator, first + (uint64_t)done,
                           count - done < step ? count - done : step, &cases);
            for (int row = 0; row < cases.count; row++) {
                struct ray_case one = cases_get(&cases, row);
                hash += XXH64(one.value, sizeof one.value, cases.ray[row]);
            }
        }
    }
    return hash;
}

// Stored runs name their rays by version and seed. If this fails, raise GENERATOR_VERSION.
TEST(the_rays_of_this_version_never_change) {
    assert_int_equal(GENERATOR_VERSION, 1);
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        assert_int_equal(hash_of_all_rays(set, 1, 1, 1000, BATCH), UINT64_C(0xc7882386b6f9587c));
    }
}

TEST(a_ray_depends_on_its_number_and_not_on_its_batch) {
    uint64_t first = (UINT64_C(1) << 32) - 100;
    enum vector_set set = vector_set_widest();
    uint64_t hash = hash_of_all_rays(set, 1, first, 300, BATCH);
    assert_int_equal(hash_of_all_rays(set, 1, first, 300, 7), hash);
    assert_int_not_equal(hash_of_all_rays(set, 1 + (UINT64_C(1) << 32), first, 300, BATCH), hash);
}

// Several draws come from one random word, so each pair is put to a chi-squared test.
TEST(draws_are_even_and_independent_in_pairs) {
    constexpr int SIDE = 16;
    constexpr int BATCHES = 100;
    static int seen[DRAWS][DRAWS][SIDE * SIDE];
    static struct draws draws;
    struct generator generator = generator_of(shape_at(SHAPE_sphere), PRECISION_F32,
                                              family_at(FAMILY_far), 1, vector_set_widest());
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        generator_draw(&generator, 1 + batch * BATCH, BATCH, &draws);
        for (int i = 0; i < DRAWS * DRAWS * BATCH; i++) {
            int one = i / BATCH / DRAWS;
            int other = i / BATCH % DRAWS;
            seen[one][other][(draws.word[one][i % BATCH] >> 28) * SIDE +
                             (draws.word[other][i % BATCH] >> 28)]++;
        }
    }
    for (int one = 0; one < DRAWS; one++) {
        for (int other = 0; other < one; other++) {
            double chi_squared = 0;
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                chi_squared += pow(seen[one][other][cell] - BATCHES, 2) / BATCHES;
            }
            assert_true(fabs(chi_squared - 255) < 5 * sqrt(2 * 255));
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_rays_of_this_version_never_change),
          cmocka_unit_test(a_ray_depends_on_its_number_and_not_on_its_batch),
          cmocka_unit_test(draws_are_even_and_independent_in_pairs))
