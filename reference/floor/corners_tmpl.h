// The search for the input floor. The moved inputs fill a box, and over so small a box a smooth
// quantity is extreme at the corner that its slopes point to. So each input is moved alone to find
// the slopes, and then the case is solved at the corners of each quantity that decides the answer.
//
// The arithmetic is long_real.h or pair.h.
#pragma once

#include "reference/floor/first_hit_tmpl.h"
#include "reference/floor/floor.h"
#include "reference/shapes/scalar_margin_tmpl.h"
#include "reference/ulp.h"

// The file that uses this template defines both. The zero's results last to the end if `is_kept`,
// and else until the next call.
struct workspace;
static number fresh_zero(struct workspace *workspace, bool is_kept);

// The first moves t*. A hit comes or goes only where one of the others changes sign. For a
// bounded shape, the margin stands in for D.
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
    int form_at_bound[2]; // that of the crossing nearest to each
    struct input_floor floor;
};

// A case as it was moved.
struct moved {
    number value[MAX_COLUMNS];
    struct outline outline;
};

static void move_to(const struct search *search, struct corner corner, struct moved *moved) {
    unsigned columns = corner.up | corner.down;
    number zero = fresh_zero(search->workspace, columns == 0);
    for (int column = 0; column < shape_case_columns(search->one->shape); column++) {
        number *value = &moved->value[column];
        *value = column_is_bound(column) ? zero : number_like(zero, search->one->value[column]);
        if ((columns >> column & 1) != 0) {
            double ulp =
                (corner.up >> column & 1) != 0 ? search->ulp[column] : -search->ulp[column];
            *value = add(*value, half(number_like(zero, ulp)));
        }
    }
    outline_of(search->one->shape, moved->value, &moved->outline);
}

static void try_corner(struct search *search, struct corner corner, struct moved *moved) {
    move_to(search, corner, moved);
    if (has_crossed_corners(search->one->shape, moved->value)) {
        return;
    }
    struct reading found = first_hit_of_case(&moved->outline, search->one, search->contract);
    search->floor.can_flip |= found.is_hit != search->given.is_hit;
    if (found.is_hit && search->given.is_hit) {
        double shift = fabs(to_double(sub(found.t, search->given.t)));
        search->floor.shift = shift > search->floor.shift ? shift : search->floor.shift;
    }
}

static int form_nearest_to(const struct outline *outline, const struct meeting *meeting, double t) {
    double gap[MAX_CROSSINGS] = {};
    for (int i = 0; i < meeting->count && outline->shape->piece_count > 1; i++) {
        struct root root = meeting->crossing[i];
        gap[i] = fabs(to_double(solution_of(outline->form[root.form]).root[root.which]) - t);
    }
    return meeting->crossing[gap[1] < gap[0]].form;
}

// One that does not apply is always zero.
static void read_gauges(const struct search *search, const struct moved *moved,
                        number gauge[GAUGES]) {
    const struct form *form = &moved->outline.form[search->given.form];
    number zero = number_like(form->h, 0);
    gauge[F_AT_HIT] = search->given.is_hit ? value_at(form, search->given.t) : zero;
    for (int end = 0; end < 2; end++) {
        double bound = search->one->value[COLUMN_T_MIN + end];
        const struct form *near = &moved->outline.form[search->form_at_bound[end]];
        gauge[F_AT_T_MIN + end] = isinf(bound) ? zero
                                  : bound == 0 ? near->k
                                               : value_at(near, number_like(zero, bound));
    }
    gauge[GAUGE_D] = form->discriminant;
    if (shape_is_bounded(search->one->shape)) {
        double margin = outline_margin(search->one->shape, moved->value);
        gauge[GAUGE_D] = number_like(zero, isfinite(margin) ? margin : 0);
    }
    gauge[GAUGE_A] = form->a;
    gauge[GAUGE_H] = form->h;
}

struct slopes {
    number given[GAUGES];
    struct corner highest[GAUGES];
    double reach[GAUGES]; // how far each can move, to first order
};

static void add_slopes(struct search *search, int column, struct slopes *slopes) {
    struct moved moved;
    number read[GAUGES];
    try_corner(search, (struct corner){.up = 1U << column}, &moved);
    read_gauges(search, &moved, read);
    for (enum gauge gauge = 0; gauge < GAUGES; gauge++) {
        number change = sub(read[gauge], slopes->given[gauge]);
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
    struct moved moved;
    move_to(&search, (struct corner){}, &moved);
    search.given = first_hit_of_case(&moved.outline, one, contract);
    for (int end = 0; end < 2; end++) {
        search.form_at_bound[end] =
            form_nearest_to(&moved.outline, &search.given.meeting, one->value[COLUMN_T_MIN + end]);
    }
    struct slopes slopes = {};
    read_gauges(&search, &moved, slopes.given);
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
            try_corner(&search, highest, &moved);
            try_corner(&search, (struct corner){highest.down, highest.up}, &moved);
        }
    }
    if (!search.given.is_hit) {
        return (struct input_floor){search.floor.can_flip, (double)NAN, (double)NAN};
    }
    search.floor.ulps = search.floor.shift / ulp_of(one->precision, to_double(search.given.t));
    return search.floor;
}
