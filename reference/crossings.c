#include "reference/crossings.h"

#include <math.h>

struct crossings crossings_get(const struct crossing_columns *columns, int row) {
    struct crossings crossings = {.margin = columns->margin[row], .flags = columns->flags[row]};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        crossings.t[i] = columns->t[i][row];
        crossings.remainder[i] = columns->remainder[i][row];
    }
    return crossings;
}

void crossings_put(struct crossing_columns *columns, int row, const struct crossings *crossings) {
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        columns->t[i][row] = crossings->t[i];
        columns->remainder[i][row] = crossings->remainder[i];
    }
    columns->margin[row] = crossings->margin;
    columns->flags[row] = crossings->flags;
}

struct crossings crossings_none(uint64_t flags) {
    struct crossings crossings = {.margin = NAN, .flags = flags};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        crossings.t[i] = NAN;
    }
    return crossings;
}

static bool same(double x, double y) {
    return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

bool crossings_equal(const struct crossings *x, const struct crossings *y) {
    bool are_equal = x->flags == y->flags && same(x->margin, y->margin);
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        are_equal &= same(x->t[i], y->t[i]) && same(x->remainder[i], y->remainder[i]);
    }
    return are_equal;
}
