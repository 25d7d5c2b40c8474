// The search for the input floor. The moved inputs fill a box, and over so small a box a smooth
// quantity is extreme at the corner that its slopes point to. So each input is moved alone to find
// the slopes, and then the case is solved at the corners of each quantity that decides the answer.
//
// The arithmetic is long_real.h or pair.h.
#pragma once

#include "reference/floor/first_hit_tmpl.h"
#include "reference/floor/floor.h"
#include "reference/ulp.h"

// The file that uses this template defines both. The zero's results last to the end if `is_kept`,
// and else until the next call.
struct workspace;
static number fresh_zero(struct workspace *workspace, bool is_kept);

// The first moves t*. A hit comes or goes only where one of the others changes sign.
enum gauge { F_AT_HIT, F_AT_T_MIN, F_AT_T_MAX, GAUGE_D, GAUGE_A, GAUGE_H, GAUGES };

// Bit i moves column i by half an ulp.
struct corner {
    unsigned up, down;
};

struct search {
    struct workspace *workspace;
    const struct ray_case *one;
    struct contract contract;
    double ulp[MAX_COLUMNS];
    struct reading given;
    struct input_floor floor;
};

static struct reading read_at(const struct search *search, struct corner corner) {
    unsigned moved = corner.up | corner.down;
    number zero = fresh_zero(search->workspace, moved == 0);
    number value[MAX_COLUMNS] = {};
    for (int column = 0; column < shape_case_columns(search->one->shape); column++) {
        value[column] =
            column_is_bound(column) ? zero : number_like(zero, search->one->value[column]);
        if ((moved >> column & 1) != 0) {
            double ulp =
                (corner.up >> column & 1) != 0 ? search->ulp[column] : -search->ulp[column];
            value[column] = add(value[column], half(number_like(zero, ulp)));
        }
    }
    return first_hit_of_case(form_of(search->one->shape, value), search->one, search->contract);
}

static struct form try_corner(struct search *search, struct corner corner) {
    struct reading moved = read_at(search, corner);
    search->floor.can_flip |= moved.is_hit != search->given.is_hit;
    if (moved.is_hit && search->given.is_hit) {
        double shift = fabs(to_double(sub(moved.t, search->given.t)));
        search->floor.shift = shift > search->floor.shift ? shift : search->floor.shift;
    }
    return moved.form;
}

// One that does not apply is always zero.
static void read_gauges(const struct search *search, struct form form, number gauge[GAUGES]) {
    number zero = number_like(form.h, 0);
    gauge[F_AT_HIT] = search->given.is_hit ? value_at(&form, search->given.t) : zero;
    for (int end = 0; end < 2; end++) {
        double bound = search->one->value[COLUMN_T_MIN + end];
        gauge[F_AT_T_MIN + end] = isinf(bound) ? zero
                                  : bound == 0 ? form.k
                                               : value_at(&form, number_like(zero, bound));
    }
    gauge[GAUGE_D] = form.discriminant;
    gauge[GAUGE_A] = form.a;
    gauge[GAUGE_H] = form.h;
}

struct slopes {
    number given[GAUGES];
    struct corner highest[GAUGES];
    double reach[GAUGES]; // how far each can move, to first order
};

static void add_slopes(struct search *search, int column, struct slopes *slopes) {
    number moved[GAUGES];
    read_gauges(search, try_corner(search, (struct corner){.up = 1U << column}), moved);
    for (enum gauge gauge = 0; gauge < GAUGES; gauge++) {
        number change = sub(moved[gauge], slopes->given[gauge]);
        slopes->highest[gauge].up |= (unsigned)(sign_of(change) > 0) << column;
        slopes->highest[gauge].down |= (unsigned)(sign_of(change) < 0) << column;
        slopes->reach[gauge] += fabs(to_double(change));
    }
}

static struct input_floor search_corners(struct workspace *workspace, const struct ray_case *one,
                                         struct contract contract) {
    // Generous, for the terms of second order.
    const double within_reach = 16;
    struct search search = {.workspace = workspace, .one = one, .contract = contract};
    search.given = read_at(&search, (struct corner){});
    struct slopes slopes = {};
    read_gauges(&search, search.given.form, slopes.given);
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column) && one->value[column] != 0) {
            search.ulp[column] = ulp_of(one->precision, one->value[column]);
            add_slopes(&search, column, &slopes);
        }
    }
    for (enum gauge gauge = 0; gauge < GAUGES; gauge++) {
        struct corner highest = slopes.highest[gauge];
        bool is_near_zero =
            fabs(to_double(slopes.given[gauge])) <= within_reach * slopes.reach[gauge];
        if ((highest.up | highest.down) != 0 && (gauge == F_AT_HIT || is_near_zero)) {
            try_corner(&search, highest);
            try_corner(&search, (struct corner){highest.down, highest.up});
        }
    }
    if (!search.given.is_hit) {
        return (struct input_floor){search.floor.can_flip, (double)NAN, (double)NAN};
    }
    search.floor.ulps = search.floor.shift / ulp_of(one->precision, to_double(search.given.t));
    return search.floor;
}
