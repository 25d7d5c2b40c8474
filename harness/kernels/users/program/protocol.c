#include "harness/kernels/users/program/protocol.h"

#include "reports/base/number.h"
#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

void protocol_add_header(struct text *out, const struct shape *shape) {
    case_add_header(out, shape, true);
    csv_end_row(out);
}

// Every language reads these spellings. JavaScript would take "inf" for a NaN, and say nothing.
static void add_number(struct text *out, double x) {
    if (isfinite(x)) {
        csv_add_number(out, x);
    } else {
        csv_add_word(out, isnan(x) ? "NaN" : x > 0 ? "Infinity" : "-Infinity");
    }
}

void protocol_add_batch(struct text *out, const struct cases *cases, int first, int count) {
    const struct shape *shape = cases->shape;
    for (int row = first; row < first + count; row++) {
        csv_add_word(out, shape->name);
        csv_add_word(out, precision_name(cases->precision));
        for (int place = 0; place < shape_case_columns(shape); place++) {
            add_number(out, cases->column[case_column_in_file_order(shape, place)][row]);
        }
        csv_end_row(out);
    }
    text_add(out, "\n");
}

// A program that computes in a wider format may find a t that overflows or underflows in this one.
static bool read_beyond_range(const char *line, enum precision precision, double *t) {
    char *end = nullptr;
    *t = precision_is_wide(precision) ? strtod(line, &end) : (double)strtof(line, &end);
    return end != line && *end == '\0' && (*t == 0 || !isfinite(*t));
}

bool protocol_read_answer(const char *line, const struct kernel *kernel, struct answer *answer) {
    *answer = (struct answer){.hit = strcasecmp(line, "miss") != 0};
    return !answer->hit || (kernel->contract.judges_only_hit && strcasecmp(line, "hit") == 0) ||
           number_read(line, kernel->precision, &answer->t) == nullptr ||
           read_beyond_range(line, kernel->precision, &answer->t);
}
