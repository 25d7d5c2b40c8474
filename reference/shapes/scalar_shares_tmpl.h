// What margins_tmpl.h is written with, for one case.
#pragma once

#include "reference/shapes/form_tmpl.h"

typedef double share;

INLINE share share_of(number top, number bottom) {
    return sign_of(bottom) != 0 ? ratio_to_double(top, bottom)
           : sign_of(top) < 0   ? -(double)INFINITY
                                : (double)INFINITY;
}

#define share_least fmin
#define share_most fmax
#define share_negative(x) (0 - (x))

INLINE number where_negative(number test, number yes, number no) {
    return sign_of(test) < 0 ? yes : no;
}
