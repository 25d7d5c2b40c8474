// The bounded shapes' margins, from the points and distances that define them.
#include "tests/support/rational_bounded.h"

#include "tests/support/rational_numbers.h"

#include <math.h>

static mpq_srcptr least(mpq_srcptr x, mpq_srcptr y) {
    return x == nullptr || y == nullptr ? nullptr : mpq_cmp(x, y) < 0 ? x : y;
}

static mpq_srcptr most(mpq_srcptr x, mpq_srcptr y) {
    return mpq_cmp(x, y) > 0 ? x : y;
}

// Like those below, it gives nullptr for a division by zero.
static mpq_srcptr share(mpq_srcptr part, mpq_srcptr whole) {
    return mpq_sgn(whole) != 0 ? over(part, whole) : nullptr;
}

static mpq_srcptr form_at(const struct rational_form *f, mpq_srcptr t) {
    return plus(times(plus(times(f->a, t), times(of(2), f->h)), t), f->k);
}

static mpq_srcptr plane_root(const struct rational_form *f) {
    return share(f->k, times(of(-2), f->h));
}

struct range {
    mpq_srcptr low, high;
};

// Of the form's values between two t, in either order.
static struct range range_between(const struct rational_form *f, mpq_srcptr one, mpq_srcptr other) {
    mpq_srcptr turn = mpq_sgn(f->a) != 0 ? minus(of(0), over(f->h, f->a)) : one;
    turn = most(least(one, other), least(turn, most(one, other)));
    mpq_srcptr value[] = {form_at(f, one), form_at(f, other), form_at(f, turn)};
    return (struct range){least(least(value[0], value[1]), value[2]),
                          most(most(value[0], value[1]), value[2])};
}

static mpq_srcptr box_margin(const struct ray_case *one, const double *box) {
    const double *o = &one->value[COLUMN_O];
    const double *d = &one->value[COLUMN_D];
    mpq_srcptr margin = of(1);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        struct range side = {};
        for (int corner = 0; corner < 4; corner++) {
            mpq_srcptr aside = minus(times(minus(of(box[i + corner / 2 * 3]), of(o[i])), of(d[j])),
                                     times(minus(of(box[j + corner % 2 * 3]), of(o[j])), of(d[i])));
            side = corner == 0 ? (struct range){aside, aside}
                               : (struct range){least(side.low, aside), most(side.high, aside)};
        }
        margin = least(margin, share(least(side.high, minus(of(0), side.low)),
                                     times(of(0.5), minus(side.high, side.low))));
    }
    return margin;
}

static mpq_srcptr capsule_margin(const struct ray_case *one) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct point d = point_of(&one->value[COLUMN_D]);
    mpq_srcptr distance[3];
    for (int i = 0; i < 3; i++) {
        struct point on_axis =
            along(point_of(column), of(i - 1), from_to(point_of(column), point_of(column + 3)));
        struct point moment = outer(from_to(point_of(&one->value[COLUMN_O]), on_axis), d);
        distance[i] = over(inner(moment, moment), inner(d, d));
    }
    struct rational_form by_share;
    rational_form_through(&by_share, distance[0], distance[1], distance[2]);
    mpq_srcptr nearest = range_between(&by_share, of(0), of(1)).low;
    rational_form_clear(&by_share);
    return share(minus(squared(of(column[6])), nearest), squared(of(column[6])));
}

static mpq_srcptr capped_margin(const struct rational_form *form, double radius) {
    if (plane_root(&form[1]) == nullptr) {
        return nullptr;
    }
    struct range side = range_between(form, plane_root(&form[1]), plane_root(&form[2]));
    return share(minus(of(0), side.low), squared(of(radius)));
}

// F's differences about the middle of the box give each of its terms there.
static mpq_srcptr swing_of(const double *q, const double *box) {
    static const int next[] = {1, 2, 0};
    struct point middle = along(point_of(box), of(0.5), from_to(point_of(box), point_of(box + 3)));
    struct point reach = from_to(point_of(box), middle);
    mpq_srcptr swing = of(0);
    for (int i = 0; i < 3; i++) {
        struct point up = middle;
        struct point down = middle;
        up.at[i] = of(box[3 + i]);
        down.at[i] = of(box[i]);
        mpq_srcptr linear = times(of(0.5), minus(polynomial_at(q, up), polynomial_at(q, down)));
        swing = plus(swing, plus(size_of(linear), times(of(fabs(q[i])), squared(reach.at[i]))));
        swing = plus(swing, times(of(fabs(q[3 + i])), times(reach.at[i], reach.at[next[i]])));
    }
    return swing;
}

static mpq_srcptr clipped_margin(const struct rational_form *form, const struct ray_case *one) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct range chord = {};
    for (int face = 1; face < 7; face += 2) {
        mpq_srcptr at_lo = plane_root(&form[face]);
        mpq_srcptr at_hi = plane_root(&form[face + 1]);
        if (at_lo != nullptr) {
            struct range slab = {least(at_lo, at_hi), most(at_lo, at_hi)};
            chord = chord.low == nullptr
                        ? slab
                        : (struct range){most(chord.low, slab.low), least(chord.high, slab.high)};
        }
    }
    if (chord.low == nullptr) {
        return nullptr;
    }
    struct range values = range_between(form, chord.low, chord.high);
    return least(box_margin(one, column + 10), share(least(minus(of(0), values.low), values.high),
                                                     swing_of(column, column + 10)));
}

static mpq_srcptr margin_of(const struct rational_form *form, const struct ray_case *one) {
    const double *column = &one->value[COLUMN_SHAPE];
    mpq_srcptr t = plane_root(form);
    switch (one->shape->id) {
    case SHAPE_triangle:
        return t == nullptr ? t
                            : minus(of(0), most(most(form_at(&form[1], t), form_at(&form[2], t)),
                                                form_at(&form[3], t)));
    case SHAPE_disc:
        return t == nullptr ? t : share(minus(of(0), form_at(&form[1], t)), squared(of(column[6])));
    case SHAPE_box:
        return box_margin(one, column);
    case SHAPE_capsule:
        return capsule_margin(one);
    case SHAPE_capped_cylinder:
        return capped_margin(form, column[6]);
    case SHAPE_capped_cone:
        return capped_margin(form, fmax(fabs(column[6]), fabs(column[7])));
    default:
        return clipped_margin(form, one);
    }
}

bool rational_outline_margin(const struct rational_meeting *meeting, const struct ray_case *one,
                             mpq_t margin) {
    mpq_srcptr found = margin_of(meeting->form, one);
    if (found != nullptr) {
        mpq_set(margin, found);
    }
    return found != nullptr;
}
