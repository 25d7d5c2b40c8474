#include "reports/analyses/digits.h"

#include "reports/base/number.h"
#include "reports/csv/case_text.h"

#include <math.h>
#include <stdio.h>

constexpr int MOST_DIGITS = 17;

double digits_round(enum precision precision, double x, int digits) {
    char text[NUMBER_CAPACITY];
    snprintf(text, sizeof text, "%.*e", digits - 1, x);
    double result = x;
    return number_read(text, precision, &result) == nullptr ? result : (double)NAN;
}

int digits_needed(enum precision precision, double x) {
    int digits = 1;
    while (digits < MOST_DIGITS && digits_round(precision, x, digits) != x) {
        digits++;
    }
    return digits;
}

void explain_command_add(struct text *out, const struct ray_case *one, const char *kernel_options) {
    struct ray_case spelt = *one;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        double x = one->value[column];
        spelt.value[column] = digits_round(PRECISION_F64, x, digits_needed(one->precision, x));
    }
    case_add_explain_command(out, &spelt, kernel_options);
}

void explain_command_print(const struct ray_case *one, const char *kernel_options) {
    struct text command = {};
    explain_command_add(&command, one, kernel_options);
    printf("    %s\n", command.bytes);
    text_free(&command);
}
