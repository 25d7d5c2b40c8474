#include "tests/support/samples.h"

#include "reference/exact_form.h"
#include "reference/exact_solve.h"
#include "reports/csv/case_text.h"

#include <math.h>
#include <string.h>

static struct exact_pool *pool(void) {
    static struct exact_pool *shared;
    return shared = shared != nullptr ? shared : exact_pool_new();
}

double sample_next(enum precision precision, double x, double toward) {
    return !precision_is_wide(precision) ? (double)nextafterf((float)x, (float)toward)
                                         : nextafter(x, toward);
}

const char *sample_text(const struct ray_case *one) {
    static struct text text;
    text.length = 0;
    case_add_explain_command(&text, one, "");
    return text.bytes;
}

static int any_input(struct random *random, const struct shape *shape) {
    return case_column_in_file_order(shape, random_int(random, 0, shape_case_columns(shape) - 3));
}

static void set_interval(struct ray_case *one, double one_end, double other_end) {
    one->value[COLUMN_T_MIN] = fmin(one_end, other_end);
    one->value[COLUMN_T_MAX] = fmax(one_end, other_end);
}

void sample_order_corners(struct ray_case *one) {
    for (int axis = 0; axis < 3 && one->shape->corner_column != NO_COLUMN; axis++) {
        double *lo = &one->value[one->shape->corner_column + axis];
        if (lo[0] > lo[3]) {
            double hi = lo[0];
            lo[0] = lo[3];
            lo[3] = hi;
        }
    }
}

static void fill_small_integers(struct random *random, struct ray_case *one) {
    int most = random_int(random, 1, 4);
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        one->value[column] = random_int(random, 0, 2) == 0 ? 0 : random_int(random, -most, most);
    }
    if (one->shape->corner_column != NO_COLUMN && random_int(random, 0, 15) != 0) {
        sample_order_corners(one);
    }
    set_interval(one, one->value[COLUMN_T_MIN],
                 random_int(random, 0, 1) == 0 ? (double)INFINITY : one->value[COLUMN_T_MAX]);
}

static void fill_evenly(struct random *random, struct ray_case *one) {
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        one->value[column] = precision_round(one->precision, random_between(random, -2, 2) *
                                                                 random_between(random, 0.5, 1));
    }
    sample_order_corners(one);
    set_interval(one, random_int(random, 0, 1) == 0 ? 0 : -(double)INFINITY, INFINITY);
}

static int side_of(const struct ray_case *one, enum sample_kind kind) {
    if (shape_is_bounded(one->shape)) {
        struct crossings found = exact_solve(pool(), one);
        double from = kind == SAMPLE_SURFACE ? 0 : -(double)INFINITY;
        return (found.t[0] > from) + 2 * (found.t[1] > from) + 4 * (found.t[0] <= from);
    }
    struct form form = exact_form(pool(), one);
    bool is_flat = shape_is_flat(one->shape);
    return exact_sign(kind == SAMPLE_SURFACE ? form.k : is_flat ? form.h : form.discriminant);
}

// Moves one of the ray's numbers until it is next to a change of side.
static void bisect(struct random *random, enum sample_kind kind, struct ray_case *one) {
    bool moves_direction = kind == SAMPLE_SILHOUETTE && one->shape->margin == MARGIN_COSINE;
    double *moved = &one->value[(moves_direction ? COLUMN_D : COLUMN_O) + random_int(random, 0, 2)];
    double ends[2];
    int side = 0;
    do {
        fill_evenly(random, one);
        ends[0] = *moved;
        side = side_of(one, kind);
        ends[1] = *moved = precision_round(one->precision, random_between(random, -8, 8));
    } while (side_of(one, kind) == side);
    for (;;) {
        *moved = precision_round(one->precision, (ends[0] + ends[1]) / 2);
        if (*moved == ends[0] || *moved == ends[1]) {
            break;
        }
        ends[side_of(one, kind) != side] = *moved;
    }
    *moved = ends[random_int(random, 0, 1)];
}

static void bound_at_root(struct random *random, struct ray_case *one) {
    (random_int(random, 0, 1) == 0 ? fill_evenly : fill_small_integers)(random, one);
    double root = exact_solve(pool(), one).t[random_int(random, 0, 1)];
    if (!isnan(root)) {
        double bound = precision_round(one->precision, root);
        bound = random_int(random, 0, 1) == 0
                    ? bound
                    : sample_next(one->precision, bound, random_between(random, -1e9, 1e9));
        set_interval(one, bound,
                     random_int(random, 0, 1) == 0 ? -(double)INFINITY : (double)INFINITY);
    }
}

static void scale_groups(struct random *random, struct ray_case *one) {
    (random_int(random, 0, 1) == 0 ? fill_evenly : fill_small_integers)(random, one);
    int most = (format_of(one->precision)->max_exponent + 20) >> random_int(random, 0, 3);
    int whole_scene = random_int(random, -most, most);
    for (int column = 0; column < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, column);
        int own = random_int(random, 0, 3) == 0 ? random_int(random, -most, most) : 0;
        for (; column < group.first + group.count; column++) {
            int power = own + whole_scene * shape_case_column(one->shape, column)->length_power;
            one->value[column] = precision_round(one->precision, ldexp(one->value[column], power));
        }
    }
}

static void fill_raw_bits(struct random *random, struct ray_case *one) {
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        uint64_t bits = random_bits(random);
        float narrow = 0;
        memcpy(&narrow, &bits, sizeof narrow);
        memcpy(&one->value[column], &bits, sizeof bits);
        one->value[column] =
            !precision_is_wide(one->precision) ? (double)narrow : one->value[column];
    }
    if (random_int(random, 0, 1) == 0 ||
        isunordered(one->value[COLUMN_T_MIN], one->value[COLUMN_T_MAX])) {
        set_interval(one, 0, INFINITY);
    }
}

struct ray_case sample_case(struct random *random, enum sample_kind kind, const struct shape *shape,
                            enum precision precision) {
    struct ray_case one = {.shape = shape, .precision = precision};
    switch (kind) {
    case SAMPLE_SMALL_INTEGERS:
    case SAMPLE_NUDGED:
        fill_small_integers(random, &one);
        for (int left = kind == SAMPLE_NUDGED ? random_int(random, 1, 2) : 0; left > 0; left--) {
            double *x = &one.value[any_input(random, shape)];
            *x = sample_next(precision, *x, random_between(random, -1e9, 1e9));
        }
        break;
    case SAMPLE_NEARLY_SHORT:
        fill_small_integers(random, &one);
        one.value[COLUMN_O + random_int(random, 0, 2)] =
            ldexp(random_int(random, 0, 1) - 0.5, -random_int(random, 50, 110));
        break;
    case SAMPLE_SILHOUETTE:
    case SAMPLE_SURFACE:
        bisect(random, kind, &one);
        break;
    case SAMPLE_ROOT_AT_BOUND:
        bound_at_root(random, &one);
        break;
    case SAMPLE_SCALED:
        scale_groups(random, &one);
        sample_order_corners(&one);
        break;
    default:
        fill_raw_bits(random, &one);
        sample_order_corners(&one);
    }
    set_interval(&one, one.value[COLUMN_T_MIN], one.value[COLUMN_T_MAX]);
    return one;
}
