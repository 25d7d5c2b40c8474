// The form and roots of a case whose numbers may be longer than a double. The arithmetic is
// long_real.h or pair.h.
#pragma once

#include "reference/cases.h"
#include "reference/shapes/form_of_tmpl.h"

struct solution {
    struct form form;
    int root_count; // a double root counts twice
    number s;       // sqrt(D), if there is a root
    number root[2]; // ascending
};

static inline struct solution solution_of(struct form form) {
    struct solution found = {.form = form, .root_count = root_count(&form)};
    int a = sign_of(form.a);
    int h = sign_of(form.h);
    if (found.root_count == 0) {
        return found;
    }
    found.s = square_root(form.discriminant);
    number q = h >= 0 ? negative(add(form.h, found.s)) : sub(found.s, form.h);
    if (a == 0) {
        found.root[0] = quotient(form.k, q);
    } else {
        int of_q = (h >= 0) == (a > 0) ? 0 : 1;
        found.root[of_q] = quotient(q, form.a);
        found.root[1 - of_q] = sign_of(found.s) == 0 ? found.root[of_q] : quotient(form.k, q);
    }
    return found;
}
