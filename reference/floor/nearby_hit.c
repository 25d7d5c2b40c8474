// t is a root of some moved case if F(t) changes sign in the box of moved inputs. Whether that root
// is the hit depends on where the other one lies, and so on F's slope at t. So the search starts at
// the corner where the slope is least, and then at the one where it is most. It brings F(t) to zero
// by moving one input at a time across the box, first those that cost the least slope.
#define ARITHMETIC "reference/floor/long_real.h"

#include "reference/floor/nearby_hit.h"

#include "reference/floor/first_hit_tmpl.h"
#include "reference/ulp.h"

constexpr int BISECTIONS = 48;

struct search {
    struct exact_pool *pool;
    const struct ray_case *one;
    struct contract contract;
    double t, tolerance;
    bool is_found;
};

// A moved case.
struct point {
    double ulps[MAX_COLUMNS]; // how far each input is moved
    long double value, slope; // F(t) and a t + h
};

static struct form form_at(const struct search *search, const struct point *point) {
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
    return form_of(one->shape, value);
}

static void try_form(struct search *search, struct form form) {
    struct reading found = first_hit_of_case(form, search->one, search->contract);
    double gap = to_double(sub(found.t, number_like(form.h, search->t)));
    search->is_found |= found.is_hit && fabs(gap) <= search->tolerance;
}

static void try_point(struct search *search, struct point *point) {
    exact_pool_clear(search->pool);
    struct form form = form_at(search, point);
    number t = number_like(form.h, search->t);
    point->value = mpfr_get_ld(value_at(&form, t).value, MPFR_RNDN);
    point->slope = mpfr_get_ld(add(mul(form.a, t), form.h).value, MPFR_RNDN);
    try_form(search, form);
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
    struct form below = form_at(search, from.value < 0 ? &from : &to);
    try_form(search,
             blend_with_root_at(below, form_at(search, from.value < 0 ? &to : &from), search->t));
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
        long double share = change[column].value * (long double)corner->ulps[column];
        if (share != 0 && (share < 0) == (corner->value < 0) &&
            fabsl(change[column].slope / share) < least) {
            least = fabsl(change[column].slope / share);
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

bool nearby_case_hits(const struct ray_case *one, struct contract contract, double ulps, double t,
                      double tolerance) {
    struct search search = {exact_pool_new(), one, contract, t, tolerance, false};
    struct point given = {};
    try_point(&search, &given);
    struct change change[MAX_COLUMNS] = {};
    struct point least_slope = {};
    struct point most_slope = {};
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column) && one->value[column] != 0) {
            struct point moved = {};
            moved.ulps[column] = ulps;
            try_point(&search, &moved);
            change[column] = (struct change){moved.value - given.value, moved.slope - given.slope};
            most_slope.ulps[column] = change[column].slope < 0 ? -ulps : ulps;
            least_slope.ulps[column] = -most_slope.ulps[column];
        }
    }
    walk_from(&search, least_slope, &given, change);
    walk_from(&search, most_slope, &given, change);
    exact_pool_free(search.pool);
    return search.is_found;
}
