// Exact arithmetic in MPFR: every result gets as many bits as it needs.
#pragma once

#include "reference/cases.h"

#include <mpfr.h>

// Holds the numbers of one case, and reuses their memory for the next.
struct exact_pool;

typedef struct {
    mpfr_ptr value;
    struct exact_pool *pool;
} number;

struct exact_pool *exact_pool_new(void);
void exact_pool_free(struct exact_pool *pool);

// Ends the life of every number in the pool.
void exact_pool_clear(struct exact_pool *pool);

// A number with no value yet, for a result that will be rounded.
number exact_blank(struct exact_pool *pool, mpfr_prec_t bits);

number exact_from_double(struct exact_pool *pool, double x);
number exact_add(number x, number y);
number exact_sub(number x, number y);
number exact_mul(number x, number y);
number exact_half(number x);

static inline int exact_sign(number x) {
    return mpfr_sgn(x.value);
}

static inline number exact_square(number x) {
    return exact_mul(x, x);
}

static inline number exact_absolute(number x) {
    return exact_sign(x) < 0 ? exact_sub(exact_from_double(x.pool, 0), x) : x;
}

// The names that shapes/form_tmpl.h asks of an arithmetic. No discriminant cancels here.
#define add exact_add
#define sub exact_sub
#define mul exact_mul
#define square exact_square
#define sign_of exact_sign
#define absolute exact_absolute
#define half exact_half
#define number_like(other, x) exact_from_double((other).pool, x)
#define is_unset(x) ((x).value == nullptr)
#define CONDITIONED(discriminant) ((number){})
