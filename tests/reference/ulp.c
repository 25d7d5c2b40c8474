#include "reference/ulp.h"

#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <float.h>

TEST(each_binade_edge_has_the_spacing_above_it) {
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        int most = format_of(precision)->max_exponent;
        for (int exponent = 2 - most - precision_bits(precision); exponent <= most; exponent++) {
            double edge = ldexp(1, exponent);
            double below = sample_next(precision, edge, 0);
            assert_true(ulp_of(precision, edge) == sample_next(precision, edge, INFINITY) - edge);
            assert_true(ulp_of(precision, -edge) == ulp_of(precision, edge));
            assert_true(ulp_of(precision, below) == edge - below);
        }
    }
}

TEST(zero_and_subnormals_have_the_least_subnormal) {
    assert_true(ulp_of(PRECISION_F32, 0) == 0x1p-149);
    assert_true(ulp_of(PRECISION_F32, 0x1p-127) == 0x1p-149);
    assert_true(ulp_of(PRECISION_F32, 0x1p-300) == 0x1p-149);
    assert_true(ulp_of(PRECISION_F64, -0.0) == 0x1p-1074);
    assert_true(ulp_of(PRECISION_F64, 0x1p-1023) == 0x1p-1074);
}

TEST(a_root_between_floats_keeps_its_own_binade) {
    assert_true(ulp_of(PRECISION_F32, 1 - DBL_EPSILON) == 0x1p-24);
    assert_true(ulp_of(PRECISION_F64, DBL_MAX) == 0x1p971);
}

RUN_TESTS(cmocka_unit_test(each_binade_edge_has_the_spacing_above_it),
          cmocka_unit_test(zero_and_subnormals_have_the_least_subnormal),
          cmocka_unit_test(a_root_between_floats_keeps_its_own_binade))
