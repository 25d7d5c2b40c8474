// Prints hard f32 cases for the shape that it is given.
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"
#include "tests/routines/ties.h"

constexpr int CASES_OF_EACH_KIND = 2000;

int main(int argc, char **argv) {
    const struct shape *shape = argc == 2 ? shape_find(argv[1]) : nullptr;
    if (shape == nullptr) {
        fail(STATUS_BAD_INPUT, "expected the name of a shape");
    }
    struct random random = {.seed = 2};
    struct text out = {};
    case_add_header(&out, shape, true);
    csv_end_row(&out);
    for (int i = 0; i < CASES_OF_EACH_KIND * SAMPLE_KINDS; i++) {
        struct ray_case one = tie_case(&random, (enum sample_kind)(i % SAMPLE_KINDS), shape);
        case_add_cells(&out, &one, true);
        csv_end_row(&out);
    }
    stdout_write(&out);
    text_free(&out);
    return STATUS_DONE;
}
