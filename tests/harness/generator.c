#include "harness/rays/generator.h"

#include "tests/support/test.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static struct cases cases;

// Of rays first to first + count - 1, made `step` at a time.
static uint64_t hash_of_rays(const struct generator *generator, uint64_t first, int count,
                             int step) {
    uint64_t hash = 0;
    size_t bytes = (size_t)shape_case_columns(generator->shape) * sizeof(double);
    for (int done = 0; done < count; done += step) {
        generator_fill(generator, first + (uint64_t)done, count - done < step ? count - done : step,
                       &cases);
        for (int row = 0; row < cases.count; row++) {
            struct ray_case one = cases_get(&cases, row);
            hash += XXH64(one.value, bytes, cases.ray[row]);
        }
    }
    return hash;
}

// Steps through every shape, precision and family that go together. `place` starts at 0.
static bool next_generator(int *place, enum vector_set set, struct generator *generator) {
    while (*place < FAMILIES * CASE_KINDS) {
        int kind = *place / FAMILIES;
        const struct family *family = family_at((enum family_id)((*place)++ % FAMILIES));
        const struct shape *shape = shape_at((enum shape_id)(kind / PRECISIONS));
        if (family_suits(family, shape)) {
            *generator = generator_of(shape, (enum precision)(kind % PRECISIONS), family, 1, set);
            return true;
        }
    }
    return false;
}

// Stored runs name their rays by version and seed. A new shape or family adds lines to the file.
// If a line has to change, raise GENERATOR_VERSION.
TEST(the_rays_of_this_version_never_change) {
    static const char known[] = {
#embed "ray_hashes.csv" suffix(, 0) // ccache sees it change only because this mentions __TIME__
    };
    assert_int_equal(GENERATOR_VERSION, 1);
    int unknown = 0;
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        struct generator generator;
        for (int place = 0; next_generator(&place, set, &generator);) {
            char line[128];
            snprintf(line, sizeof line, "\n%s,%s,%s,%016" PRIx64 "\n", generator.shape->name,
                     precision_name(generator.precision), generator.family->name,
                     hash_of_rays(&generator, 1, 1000, BATCH));
            if (strstr(known, line) == nullptr) {
                print_error("ray_hashes.csv lacks %s", line + 1);
                unknown++;
            }
        }
    }
    assert_int_equal(unknown, 0);
}

TEST(a_ray_depends_on_its_number_and_not_on_its_batch) {
    uint64_t first = (UINT64_C(1) << 32) - 100;
    struct generator generator;
    for (int place = 0; next_generator(&place, vector_set_widest(), &generator);) {
        uint64_t hash = hash_of_rays(&generator, first, 300, BATCH);
        assert_int_equal(hash_of_rays(&generator, first, 300, 7), hash);
        generator.seed += UINT64_C(1) << 32;
        assert_int_not_equal(hash_of_rays(&generator, first, 300, BATCH), hash);
    }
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
