// t is a root of some moved case if F(t) changes sign in the box of moved inputs. Whether that root
// is the hit depends on where the other one lies, and so on F's slope at t. So the search starts at
// the corner where the slope is least, and then at the one where it is most. It brings F(t) to zero
// by moving one input at a time across the box, first those that cost the least slope.
// For a bounded shape, each piece is tried in turn, and the margin stands in for the slope.
#define ARITHMETIC "reference/floor/long_real.h"

#include "reference/floor/nearby_hit.h"

#include "reference/floor/first_hit_tmpl.h"
#include "reference/shapes/scalar_margin_tmpl.h"
#include "reference/ulp.h"

constexpr int BISECTIONS = 48;

struct search {
    struct exact_pool *pool;
    const struct ray_case *one;
    struct contract contract;
    double t, tolerance;
    int piece;
    bool is_found;
};

// A moved case.
struct point {
    double ulps[MAX_COLUMNS]; // how far each input is moved
    long double value, slope; // F(t) and a t + h
};

struct moved {
    struct outline outline;
    double margin; // of a bounded shape
    bool is_invalid;
};

static struct moved move_to(const struct search *search, const struct point *point) {
    const struct ray_case *one = search->one;
    number zero = exact_from_double(search->pool, 0);
    number value[MAX_COLUMNS] = {};
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column)) {
            number ulp = number_like(zero, ulp_of(one->precision, one->value[column]));
            value[column] = add(number_like(zero, one->value[column]),
                                mul(ulp, number_like(zero, point->ulps[column])));
        }
    }
    struct moved moved = {.margin =
                              shape_is_bounded(one->shape) ? outline_margin(one->shape, value) : 0,
                          .is_invalid = has_crossed_corners(one->shape, value)};
    outline_of(one->shape, value, &moved.outline);
    return moved;
}

static void try_case(struct search *search, const struct moved *moved) {
    struct reading found = first_hit_of_case(&moved->outline, search->one, search->contract);
    double gap = to_double(sub(found.t, number_like(found.t, search->t)));
    search->is_found |= !moved->is_invalid && found.is_hit && fabs(gap) <= search->tolerance;
}

static void try_point(struct search *search, struct point *point) {
    exact_pool_clear(search->pool);
    struct moved moved = move_to(search, point);
    struct form form = moved.outline.form[search->piece];
    number t = number_like(form.h, search->t);
    point->value = mpfr_get_ld(value_at(&form, t).value, MPFR_RNDN);
    point->slope = mpfr_get_ld(add(mul(form.a, t), form.h).value, MPFR_RNDN);
    if (shape_is_bounded(search->one->shape)) {
        point->slope = isfinite(moved.margin) ? (long double)moved.margin : 0;
    }
    try_case(search, &moved);
}

static bool are_opposite(const struct point *x, const struct point *y) {
    return (x->value < 0) != (y->value < 0);
}

// The form between these two that has a root at t, times a positive number. F(t) is negative in
// `below`, and not in `above`.
static struct form blend_with_root_at(struct form below, struct form above, double t) {
    number at_below = value_at(&below, number_like(below.h, t));
    number at_above = value_at(&above, number_like(below.h, t));
    struct form form = {
        .a = sub(mul(at_above, below.a), mul(at_below, above.a)),
        .h = sub(mul(at_above, below.h), mul(at_below, above.h)),
        .k = sub(mul(at_above, below.k), mul(at_below, above.k)),
    };
    form.discriminant = sub(square(form.h), mul(form.a, form.k));
    return form;
}

// Tries the case between the two at which F(t) is zero, if its sign changes.
static void try_between(struct search *search, struct point from, struct point to) {
    if (!are_opposite(&from, &to) || search->is_found) {
        return;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        struct point middle = {};
        for (int column = 0; column < MAX_COLUMNS; column++) {
            middle.ulps[column] = (from.ulps[column] + to.ulps[column]) / 2;
        }
        try_point(search, &middle);
        *(are_opposite(&from, &middle) ? &to : &from) = middle;
    }
    // A tiny t would take many more bisections. Over what is left, the form is as good as linear.
    exact_pool_clear(search->pool);
    struct moved below = move_to(search, from.value < 0 ? &from : &to);
    struct moved above = move_to(search, from.value < 0 ? &to : &from);
    struct form *form = &below.outline.form[search->piece];
    *form = blend_with_root_at(*form, above.outline.form[search->piece], search->t);
    try_case(search, &below);
}

// What moving one input up does.
struct change {
    long double value, slope;
};

// The input that brings F(t) toward zero at the least cost in slope; -1 if none does.
static int cheapest_column(const struct point *corner, const struct change *change) {
    int cheapest = -1;
    long double least = (long double)INFINITY;
    for (int column = 0; column < MAX_COLUMNS; column++) {
        long double effect = change[column].value * (long double)corner->ulps[column];
        if (effect != 0 && (effect < 0) == (corner->value < 0) &&
            fabsl(change[column].slope / effect) < least) {
            least = fabsl(change[column].slope / effect);
            cheapest = column;
        }
    }
    return cheapest;
}

static void walk_from(struct search *search, struct point corner, const struct point *given,
                      const struct change *change) {
    try_point(search, &corner);
    try_between(search, *given, corner);
    for (int column = 0; (column = cheapest_column(&corner, change)) >= 0;) {
        struct point next = corner;
        next.ulps[column] = -corner.ulps[column];
        try_point(search, &next);
        if (are_opposite(&corner, &next)) {
            try_between(search, corner, next);
            try_between(search, *given, next);
            return;
        }
        corner = next;
    }
}

static void search_piece(struct search *search, double ulps) {
    const struct ray_case *one = search->one;
    struct point given = {};
    try_point(search, &given);
    struct change change[MAX_COLUMNS] = {};
    struct point least_slope = {};
    struct point most_slope = {};
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column) && one->value[column] != 0) {
            struct point moved = {};
            moved.ulps[column] = ulps;
            try_point(search, &moved);
            change[column] = (struct change){moved.value - given.value, moved.slope - given.slope};
            most_slope.ulps[column] = change[column].slope < 0 ? -ulps : ulps;
            least_slope.ulps[column] = -most_slope.ulps[column];
        }
    }
    walk_from(search, least_slope, &given, change);
    walk_from(search, most_slope, &given, change);
}

bool nearby_case_hits(const struct ray_case *one, struct contract contract, double ulps, double t,
                      double tolerance) {
    struct search search = {exact_pool_new(), one, contract, t, tolerance, 0, false};
    for (; search.piece < one->shape->piece_count && !search.is_found; search.piece++) {
        search_piece(&search, ulps);
    }
    exact_pool_free(search.pool);
    return search.is_found;
}
