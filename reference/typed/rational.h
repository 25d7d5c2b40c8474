// GMP's rationals, under the names that floor/long_real.h has. Decimals are exact in them.
#pragma once

#include <gmp.h>
#include <mpfr.h>
#include <stdlib.h>

// A list of all the numbers of one case, so that they can be freed together.
struct rational_cell {
    mpq_t value;
    struct rational_cell *next;
};

typedef struct {
    mpq_ptr value;
    struct rational_cell **list;
} number;

static inline number rational_from_double(struct rational_cell **list, double x) {
    struct rational_cell *cell = malloc(sizeof *cell);
    if (cell == nullptr) {
        abort(); // as GMP does when memory runs out
    }
    mpq_init(cell->value);
    mpq_set_d(cell->value, x);
    cell->next = *list;
    *list = cell;
    return (number){cell->value, list};
}

static inline void rational_free_all(struct rational_cell *list) {
    while (list != nullptr) {
        struct rational_cell *next = list->next;
        mpq_clear(list->value);
        free(list);
        list = next;
    }
}

static inline number rational_result(typeof(mpq_add) *operation, number x, number y) {
    number result = rational_from_double(x.list, 0);
    operation(result.value, x.value, y.value);
    return result;
}

#define number_like(other, x) rational_from_double((other).list, x)
#define add(x, y) rational_result(mpq_add, x, y)
#define sub(x, y) rational_result(mpq_sub, x, y)
#define mul(x, y) rational_result(mpq_mul, x, y)
#define quotient(x, y) rational_result(mpq_div, x, y)
#define is_unset(x) ((x).value == nullptr)
#define CONDITIONED(discriminant) ((number){})

static inline number square(number x) {
    return mul(x, x);
}

static inline number half(number x) {
    return mul(x, number_like(x, 0.5));
}

static inline int sign_of(number x) {
    return mpq_sgn(x.value);
}

static inline number absolute(number x) {
    return sign_of(x) < 0 ? sub(number_like(x, 0), x) : x;
}

// The one operation that rounds. It decides nothing, and no root cancels it.
static inline number square_root(number x) {
    MPFR_DECL_INIT(root, 128);
    mpfr_set_q(root, x.value, MPFR_RNDN);
    mpfr_sqrt(root, root, MPFR_RNDN);
    number result = number_like(x, 0);
    mpfr_get_q(result.value, root);
    return result;
}
