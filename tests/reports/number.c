#include "reports/base/number.h"

#include "tests/support/random.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int significant_digits(const char *text) {
    text += strspn(text, "-0.");
    int digits = 0;
    for (int seen = 0; *text != '\0'; text++) {
        seen += *text != '.';
        digits = *text > '0' ? seen : digits;
    }
    return digits;
}

static void check_round_trip(double x) {
    struct number_text written = number_exact(x);
    if (strtod(written.text, nullptr) != x) {
        fail_test("%a is written as %s", x, written.text);
    }
    if (fabs(x) >= 0x1p-20 && fabs(x) < 0x1p52 && significant_digits(written.text) > 1) {
        char shorter[64];
        snprintf(shorter, sizeof shorter, "%.*e", significant_digits(written.text) - 2, x);
        if (strtod(shorter, nullptr) == x) {
            fail_test("%s could be %s", written.text, shorter);
        }
    }
}

TEST(every_number_reads_back_exactly) {
    struct random random = {.seed = 1};
    for (int i = 0; i < 100000; i++) {
        double x = ldexp(random_between(&random, -2, 2), random_int(&random, -25, 56));
        check_round_trip(x);
        check_round_trip((double)(float)x);
        check_round_trip(random_int(&random, 1, 9999) * pow(10, random_int(&random, -9, 13)));
    }
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        check_round_trip(ldexp(1, exponent));
        check_round_trip(nextafter(ldexp(1, exponent), 0));
        check_round_trip(nextafter(ldexp(1, exponent), INFINITY));
    }
}

TEST(plain_numbers_look_plain) {
    assert_string_equal(number_exact(0.1).text, "0.1");
    assert_string_equal(number_exact(-12000).text, "-12000");
    assert_string_equal(number_exact(1.4798784e-10).text, "1.4798784e-10");
    assert_string_equal(number_exact(-0.0).text, "-0");
    assert_string_equal(number_exact((double)0.3F).text, "0.30000001192092896");
    assert_string_equal(number_exact(-(double)NAN).text, "nan");
    assert_string_equal(number_exact(-(double)INFINITY).text, "-inf");
    assert_string_equal(count_grouped(1234567).text, "1,234,567");
    assert_string_equal(share_brief(21, 1000000).text, "0.0021%");
}

static double read_f32(const char *text) {
    double x = 0;
    assert_null(number_read(text, PRECISION_F32, &x));
    return x;
}

TEST(a_number_is_rounded_once) {
    // Just above a tie of two floats, and a double would land on the tie.
    assert_true(read_f32("1.00000005960464477539062500001") == 1 + 0x1p-23);
    assert_true(read_f32("0x1.8p3") == 12 && read_f32("1.5f") == 1.5 && read_f32("0x1p-1F") == 0.5);
    assert_true(read_f32("1E+05") == 1e5 && read_f32("1e-45") == 0x1p-149 && read_f32("0e99") == 0);
    assert_true(read_f32("0x1.400001p-148") == 0x3p-149 &&
                read_f32("-0x1.000001p-150") == -0x1p-149);
    assert_true(read_f32("0x1.4p-148f") == 0x2p-149 &&
                read_f32("0x1.40000000000000000000001p-148") == 0x3p-149);
    double wide = 0;
    assert_null(number_read("0x1.40000000000008p-1073", PRECISION_F64, &wide));
    assert_true(wide == 0x3p-1074);
    assert_true(isnan(read_f32("-nan")) && isinf(read_f32("inf")));
}

static void check_against_libc(const char *text) {
    double wide = 0;
    assert_null(number_read(text, PRECISION_F64, &wide));
    if (wide != strtod(text, nullptr) || read_f32(text) != (double)strtof(text, nullptr)) {
        fail_test("%s is misread", text);
    }
}

TEST(decimals_read_as_the_c_library_reads_them) {
    struct random random = {.seed = 2};
    for (int i = 0; i < 100000; i++) {
        // Ties of both precisions, and their neighbours, come up often among these.
        int bits = i % 3 == 0 ? 25 : i % 3 == 1 ? 54 : random_int(&random, 1, 64);
        long double x = ldexpl((long double)(random_bits(&random) >> (64 - bits)),
                               random_int(&random, -40, 64) - bits);
        char text[128];
        snprintf(text, sizeof text, "%.*Lf", random_int(&random, 0, 29), i % 2 == 0 ? x : -x);
        check_against_libc(text);
    }
    check_against_libc("18446744073709551615");
    check_against_libc("18446744073709551609");
    check_against_libc("16777217.");
    check_against_libc(".5");
    assert_true(signbit(read_f32("-0.00")));
}

TEST(what_would_be_misread_is_refused) {
    static const char *const bad[] = {
        "",     "1e39", "-1e-46", "0x1p128", "0x1p-150", "1e-99999999999999999999",
        "1.5x", "1,5",  "1 2",    "inff",    "f",        "1e",
        ".",    "-",    "1.2.3",  "--1"};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        assert_non_null(number_read(bad[i], PRECISION_F32, &(double){}));
    }
    assert_non_null(number_read("1e309", PRECISION_F64, &(double){}));
    assert_non_null(number_read("1e-325", PRECISION_F64, &(double){}));
}

TEST(hex_that_may_be_a_bit_pattern_is_refused_with_both_readings) {
    double x = 0;
    assert_non_null(strstr(number_read("0xbf000000", PRECISION_F64, &x),
                           "f32 or a whole number; write -0.5 for the first, or 3204448256 for"));
    assert_non_null(strstr(number_read("0X7FF0000000000000", PRECISION_F32, &x), "write inf "));
    assert_true(read_f32("0x40000000p0") == 0x1p30 && read_f32("0x100") == 256);
    assert_true(read_f32("0x00000000") == 0);
}

TEST(counts_are_whole_and_exact) {
    uint64_t count = 0;
    assert_true(count_read("2.5e9", &count) && count == 2500000000);
    assert_true(count_read("18446744073709551615", &count) && count == UINT64_MAX);
    static const char *const bad[] = {
        "", "1.5", "-1", "18446744073709551616", "nan", "inf", "1e999999999999", "1k", "100.000"};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        assert_false(count_read(bad[i], &count));
    }
}

RUN_TESTS(cmocka_unit_test(every_number_reads_back_exactly),
          cmocka_unit_test(plain_numbers_look_plain), cmocka_unit_test(a_number_is_rounded_once),
          cmocka_unit_test(decimals_read_as_the_c_library_reads_them),
          cmocka_unit_test(what_would_be_misread_is_refused),
          cmocka_unit_test(hex_that_may_be_a_bit_pattern_is_refused_with_both_readings),
          cmocka_unit_test(counts_are_whole_and_exact))
