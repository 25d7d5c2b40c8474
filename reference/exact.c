#include "reference/exact.h"

#include "reference/memory.h"

#include <float.h>
#include <stdlib.h>

// The pool grows by blocks, so that no number moves.
constexpr int BLOCK = 256;

struct exact_pool {
    mpfr_t **block;
    int used, initialised;
};

struct exact_pool *exact_pool_new(void) {
    return allocate(1, sizeof(struct exact_pool));
}

void exact_pool_free(struct exact_pool *pool) {
    for (int i = 0; i < pool->initialised; i++) {
        mpfr_clear(pool->block[i / BLOCK][i % BLOCK]);
    }
    for (int i = 0; i < pool->initialised; i += BLOCK) {
        free(pool->block[i / BLOCK]);
    }
    free(pool->block);
    free(pool);
}

void exact_pool_clear(struct exact_pool *pool) {
    pool->used = 0;
}

number exact_blank(struct exact_pool *pool, mpfr_prec_t bits) {
    unsigned place = (unsigned)pool->used++;
    if (pool->used > pool->initialised && place % BLOCK == 0) {
        pool->block = reallocate(pool->block, place / BLOCK + 1, sizeof(mpfr_t *));
        pool->block[place / BLOCK] = allocate(BLOCK, sizeof(mpfr_t));
    }
    mpfr_ptr value = pool->block[place / BLOCK][place % BLOCK];
    if (pool->used > pool->initialised) {
        mpfr_init2(value, bits);
        pool->initialised++;
    } else if (mpfr_get_prec(value) != bits) {
        mpfr_set_prec(value, bits);
    }
    return (number){value, pool};
}

// MPFR says of every operation whether it rounded, so exactness is checked, not assumed.
static number checked(number result, int ternary) {
    if (ternary != 0) {
        abort();
    }
    return result;
}

number exact_from_double(struct exact_pool *pool, double x) {
    number result = exact_blank(pool, (double)(float)x == x ? FLT_MANT_DIG : DBL_MANT_DIG);
    return checked(result, mpfr_set_d(result.value, x, MPFR_RNDN));
}

// From one place above the higher leading bit down to the lower last bit.
static mpfr_prec_t bits_of_sum(mpfr_srcptr x, mpfr_srcptr y) {
    if (mpfr_zero_p(x) || mpfr_zero_p(y)) {
        return mpfr_get_prec(mpfr_zero_p(x) ? y : x);
    }
    mpfr_exp_t x_top = mpfr_get_exp(x);
    mpfr_exp_t y_top = mpfr_get_exp(y);
    mpfr_exp_t x_bottom = x_top - mpfr_get_prec(x);
    mpfr_exp_t y_bottom = y_top - mpfr_get_prec(y);
    return (x_top > y_top ? x_top : y_top) + 1 - (x_bottom < y_bottom ? x_bottom : y_bottom);
}

number exact_add(number x, number y) {
    number sum = exact_blank(x.pool, bits_of_sum(x.value, y.value));
    return checked(sum, mpfr_add(sum.value, x.value, y.value, MPFR_RNDN));
}

number exact_sub(number x, number y) {
    number difference = exact_blank(x.pool, bits_of_sum(x.value, y.value));
    return checked(difference, mpfr_sub(difference.value, x.value, y.value, MPFR_RNDN));
}

number exact_mul(number x, number y) {
    number product = exact_blank(x.pool, mpfr_get_prec(x.value) + mpfr_get_prec(y.value));
    return checked(product, mpfr_mul(product.value, x.value, y.value, MPFR_RNDN));
}

number exact_half(number x) {
    number result = exact_blank(x.pool, mpfr_get_prec(x.value));
    return checked(result, mpfr_div_2ui(result.value, x.value, 1, MPFR_RNDN));
}
