#include "reference/rescale.h"

#include "reference/lanes.h"

#include <float.h>

// Returns whether any row has a scale other than 1.
static bool choose_scales(const struct cases *cases, double *scale) {
    bool is_any_extreme = false;
    // A bounded shape's forms have a higher degree, and so leave the range sooner.
    double most = shape_is_bounded(cases->shape) ? 0x1p24 : 0x1p128;
    for (int row = 0; row < cases->count; row++) {
        double size = fabs(cases->column[COLUMN_O][row]) + fabs(cases->column[COLUMN_O + 1][row]) +
                      fabs(cases->column[COLUMN_O + 2][row]);
        bool is_extreme = (size >= DBL_MIN && size < 1 / most) || (size > most && size <= DBL_MAX);
        scale[row] = is_extreme ? lanes_binade(lanes_of(size))[0] : 1;
        is_any_extreme |= is_extreme;
    }
    return is_any_extreme;
}

void rescale_cases(struct cases *cases, double scale[BATCH]) {
    if (!choose_scales(cases, scale)) {
        return;
    }
    int columns = shape_case_columns(cases->shape);
    for (int pass = 0; pass < 2; pass++) { // the first only looks for bits that would be lost
        for (int column = 0; column < columns; column++) {
            int power = shape_case_column(cases->shape, column)->length_power;
            double *value = cases->column[column];
            for (int row = 0; row < cases->count && power != 0; row++) {
                double scaled = power > 0 ? value[row] / scale[row] : value[row] * scale[row];
                double back = power > 0 ? scaled * scale[row] : scaled / scale[row];
                scale[row] = back == value[row] ? scale[row] : 1;
                value[row] = pass == 0 ? value[row] : scaled;
            }
        }
    }
}

bool rescale_crossings(struct crossings *crossings, double scale) {
    for (int which = 0; which < MAX_CROSSINGS; which++) {
        double t = crossings->t[which];
        crossings->t[which] = t * scale;
        if (fabs(t) > 0 &&
            !(isfinite(crossings->t[which]) && fabs(crossings->t[which]) > DBL_MIN)) {
            return false;
        }
    }
    return true;
}
