// Which roots of a case's forms are its crossings. In an exact arithmetic every step is exact,
// though the roots are irrational: docs/oracle.md says how.
#pragma once

#include "reference/floor/solution_tmpl.h"

// The lower (0) or upper (1) root of one form.
struct root {
    int form, which;
};

struct meeting {
    uint64_t flags; // the line's, and each crossing's facing
    int count;
    struct root crossing[MAX_CROSSINGS];
};

// The sign of x + y sqrt(z), for a z that is not negative.
static inline int sign_with_root(number x, number y, number z) {
    int first = sign_of(x);
    int second = sign_of(y) * sign_of(z);
    return first * second >= 0 ? (first != 0 ? first : second)
                               : first * sign_of(sub(square(x), mul(square(y), z)));
}

// The sign of the form g at a root of the form f.
static inline int sign_at_root(const struct form *g, const struct form *f, int which) {
    if (sign_of(g->a) == 0 && sign_of(g->h) == 0) {
        return sign_of(g->k);
    }
#ifdef IS_ROUNDED
    return sign_of(value_at(g, solution_of(*f).root[which]));
#else
    if (sign_of(f->a) == 0) { // t = -k / 2h
        number linear = sub(mul(g->k, f->h), mul(g->h, f->k));
        return sign_of(g->a) == 0 ? sign_of(linear) * sign_of(f->h)
                                  : sign_of(add(mul(g->a, square(half(f->k))), mul(linear, f->h)));
    }
    // a g - g.a f = slope t + rest, and a t = -h -+ sqrt(D).
    number slope = sub(mul(f->a, g->h), mul(g->a, f->h));
    slope = add(slope, slope);
    number rest = sub(mul(f->a, g->k), mul(g->a, f->k));
    bool adds_root = (which == 1) == (sign_of(f->a) > 0);
    return sign_with_root(sub(mul(rest, f->a), mul(slope, f->h)),
                          adds_root ? slope : negative(slope), f->discriminant);
#endif
}

// The sign of x - y.
static inline int compare_roots(const struct outline *outline, struct root x, struct root y) {
    const struct form *f = &outline->form[x.form];
    const struct form *g = &outline->form[y.form];
    if (x.form == y.form) {
        return (x.which - y.which) * sign_of(f->discriminant);
    }
    struct form slope = {.a = number_like(f->a, 0), .h = half(f->a), .k = f->h};
    return side_of_root(x.which, sign_of(f->a), sign_at_root(f, g, y.which),
                        sign_at_root(&slope, g, y.which));
}

// -1 if the clips leave the root with room to spare, 0 if it is on one of them, and 1 if not at
// all.
static inline int clipping_of(const struct outline *outline, struct root root, unsigned within,
                              unsigned beyond) {
    int most = -1;
    for (int i = 0; i < outline->shape->form_count && most <= 0; i++) {
        if (((within | beyond) >> i & 1) != 0) {
            int sign = sign_at_root(&outline->form[i], &outline->form[root.form], root.which);
            sign = (beyond >> i & 1) != 0 ? -sign : sign;
            most = sign > most ? sign : most;
        }
    }
    return most;
}

static inline unsigned forms_that_hold_the_line(const struct outline *outline) {
    unsigned holding = 0;
    for (int i = 0; i < outline->shape->form_count; i++) {
        holding |= (unsigned)((form_flags(&outline->form[i]) & LINE_IS_CONTAINED) != 0) << i;
    }
    return holding;
}

// The clips leave a bounded part of the line, so if they leave any, it ends at a root of one.
static inline bool clips_leave_some(const struct outline *outline, unsigned clips) {
    for (int i = 0; i < outline->shape->form_count; i++) {
        for (int which = 0; (clips >> i & 1) != 0 && which < root_count(&outline->form[i]);
             which++) {
            if (clipping_of(outline, (struct root){i, which}, clips & ~(1U << i), 0) <= 0) {
                return true;
            }
        }
    }
    return false;
}

static inline struct meeting meet_surface(const struct outline *outline) {
    unsigned clips = outline->shape->forms[0].within;
    uint64_t whole = form_flags(outline->form);
    if ((whole & LINE_IS_CONTAINED) != 0) {
        return (struct meeting){.flags = clips_leave_some(outline, clips) ? LINE_IS_CONTAINED : 0};
    }
    struct meeting meeting = {};
    for (int which = 0; which < root_count(outline->form); which++) {
        int clipping = clipping_of(outline, (struct root){0, which}, clips, 0);
        if (clipping <= 0) {
            uint64_t facing = (whole >> (which * CROSSING_FLAG_SHIFT) & A_TANGENT) |
                              (clipping == 0 ? CROSSING_IS_TOUCH : 0);
            meeting.flags |= facing << (meeting.count * CROSSING_FLAG_SHIFT);
            meeting.crossing[meeting.count++] = (struct root){0, which};
        }
    }
    return meeting;
}

// A piece that holds the line supports the solid there. It is no piece at all if its clips hold the
// line too: that is the side of a capsule with no length.
static inline bool slides(const struct outline *outline) {
    unsigned holding = forms_that_hold_the_line(outline);
    for (int i = 0; i < outline->shape->piece_count; i++) {
        if ((holding >> i & 1) != 0 && (outline->shape->forms[i].within & ~holding) != 0) {
            return true;
        }
    }
    return false;
}

static inline struct meeting meet_solid(const struct outline *outline) {
    struct meeting meeting = {};
    struct root *end = meeting.crossing;
    for (int i = 0; i < outline->shape->piece_count; i++) {
        const struct form_facts *piece = &outline->shape->forms[i];
        for (struct root root = {i, 0}; root.which < root_count(&outline->form[i]); root.which++) {
            if (clipping_of(outline, root, piece->within, piece->beyond) > 0) {
                continue;
            }
            if (meeting.count == 0) {
                end[0] = end[1] = root;
                meeting.count = 2;
            } else if (compare_roots(outline, root, end[0]) < 0) {
                end[0] = root;
            } else if (compare_roots(outline, root, end[1]) > 0) {
                end[1] = root;
            }
        }
    }
    if (meeting.count > 0) {
        meeting.flags = compare_roots(outline, end[0], end[1]) == 0 ? SOLID_TOUCHED_AT_A_POINT
                        : slides(outline)                           ? SOLID_SLID_ALONG
                                                                    : SOLID_ENTERED;
    }
    return meeting;
}

static inline struct meeting meeting_of(const struct outline *outline) {
    if (shape_is_bounded(outline->shape)) {
        return outline->shape->kind == KIND_SOLID ? meet_solid(outline) : meet_surface(outline);
    }
    return (struct meeting){form_flags(outline->form), root_count(outline->form), {{0, 0}, {0, 1}}};
}
