// The same for the bounded shapes, by another method than the oracle's. It sorts all the roots of
// all the forms, reads each form's sign off that order, and asks of every stretch and every point
// whether it belongs to the shape.
#pragma once

#include "tests/support/rational.h"

struct rational_crossing {
    const struct rational_form *form;
    int which;
    bool faces_front, faces_back, is_touch;
};

struct rational_meeting {
    bool is_invalid, is_contained;
    int form_count, count;
    struct rational_form form[MAX_FORMS];
    struct rational_crossing crossing[2];
};

// For a case with finite numbers, and a d and n that are not zero.
void rational_meeting_init(struct rational_meeting *meeting, const struct ray_case *one);
void rational_meeting_clear(struct rational_meeting *meeting);

// By its definition. False if that divides by zero.
bool rational_outline_margin(const struct rational_meeting *meeting, const struct ray_case *one,
                             mpq_t margin);
