#include "reference/arithmetic.h"
#include "tests/support/test.h"

#include <fenv.h>

// Built with the flags that their names say.
arithmetic_check arithmetic_fault_contracted, arithmetic_fault_reordered, arithmetic_fault_finite;

TEST(this_build_is_sound) {
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        assert_null((*VECTOR_PICK(arithmetic_fault, set))());
    }
}

TEST(other_rounding_modes_are_noticed) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 3; i++) {
        fesetround(modes[i]);
        const char *fault = arithmetic_fault_generic();
        fesetround(FE_TONEAREST);
        assert_string_equal(fault, "does not round to nearest");
    }
}

TEST(flushing_inputs_or_results_is_noticed) {
#ifdef __x86_64__
    const unsigned flags[] = {1U << 6, 1U << 15}; // MXCSR's DAZ and FTZ
    for (int i = 0; i < 2; i++) {
        fenv_t state;
        fegetenv(&state);
        state.__mxcsr |= flags[i];
        fesetenv(&state);
        const char *fault = arithmetic_fault_generic();
        fesetenv(FE_DFL_ENV);
        assert_string_equal(fault, "flushes subnormals to zero");
    }
#else
    skip();
#endif
}

TEST(loose_flags_are_noticed) {
    assert_string_equal(arithmetic_fault_reordered(), "reorders sums");
    assert_string_equal(arithmetic_fault_finite(), "assumes that there is no NaN");
    if (vector_set_runs_here(VECTOR_AVX2)) {
        assert_string_equal(arithmetic_fault_contracted(), "fuses multiplications with additions");
    }
}

RUN_TESTS(cmocka_unit_test(this_build_is_sound), cmocka_unit_test(other_rounding_modes_are_noticed),
          cmocka_unit_test(flushing_inputs_or_results_is_noticed),
          cmocka_unit_test(loose_flags_are_noticed))
