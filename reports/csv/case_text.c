#include "reports/csv/case_text.h"

#include "reports/base/number.h"
#include "reports/csv/csv.h"

#include <math.h>

constexpr int INTERVAL_COLUMNS = 2;

bool case_has_default_interval(const double value[MAX_COLUMNS]) {
    return value[COLUMN_T_MIN] == 0 && value[COLUMN_T_MAX] == (double)INFINITY;
}

int case_column_in_file_order(const struct shape *shape, int place) {
    int past_shape = place - (COLUMN_T_MIN + shape->column_count);
    return past_shape >= 0        ? COLUMN_T_MIN + past_shape
           : place < COLUMN_T_MIN ? place
                                  : place + INTERVAL_COLUMNS;
}

static int places(const struct shape *shape, bool with_interval) {
    return shape_case_columns(shape) - (with_interval ? 0 : INTERVAL_COLUMNS);
}

void case_add_header(struct text *out, const struct shape *shape, bool with_interval) {
    text_add(out, "shape,precision,");
    for (int place = 0; place < places(shape, with_interval); place++) {
        csv_add_word(out, shape_case_column(shape, case_column_in_file_order(shape, place))->name);
    }
}

void case_add_cells(struct text *out, const struct ray_case *one, bool with_interval) {
    csv_add_word(out, one->shape->name);
    csv_add_word(out, precision_name(one->precision));
    for (int place = 0; place < places(one->shape, with_interval); place++) {
        csv_add_number(out, one->value[case_column_in_file_order(one->shape, place)]);
    }
}

void case_add_explain_command(struct text *out, const struct ray_case *one,
                              const char *kernel_options) {
    text_add_format(out, "rayulp explain --shape %s --precision %s%s%s", one->shape->name,
                    precision_name(one->precision), kernel_options[0] != '\0' ? " " : "",
                    kernel_options);
    if (!case_has_default_interval(one->value)) {
        text_add(out, " --t-min=");
        text_add(out, number_exact(one->value[COLUMN_T_MIN]).text);
        text_add(out, " --t-max=");
        text_add(out, number_exact(one->value[COLUMN_T_MAX]).text);
    }
    for (int place = 0; place < places(one->shape, false);) {
        struct column_group group =
            shape_group_at(one->shape, case_column_in_file_order(one->shape, place));
        text_add_format(out, " %s", group.name);
        for (int i = 0; i < group.count; i++, place++) {
            text_add(out, i == 0 ? "=" : ",");
            text_add(out, number_exact(one->value[group.first + i]).text);
        }
    }
}
