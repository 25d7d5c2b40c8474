// Ball arithmetic: a number is hi + mid + lo, within u `error` of the true value, for u = 2^-53.
// Each operation is either error-free, or adds its rounding error to `error`. docs/oracle.md has
// the proof.
#pragma once

#include "reference/filter/stage.h"
#include "reference/lanes.h"

// How well hi alone stands for a number. Only speed and tightness depend on it, except that
// estimate_tmpl.h needs SPREAD_TIDY to be true.
enum spread {
    SPREAD_TIDY,  // |mid| <= u |hi|
    SPREAD_CLOSE, // nothing has cancelled
    SPREAD_LOOSE,
};

// The fields that are not lanes are known at compile time, and leave no code behind.
typedef struct {
    lanes hi, mid, lo, error;
    int limbs;  // 0 for a number that was never set
    int degree; // in the inputs
    enum spread spread;
    bool has_error;
    bool is_float;       // a product of two such is exact
    bool is_nonnegative; // a sum of two such does not cancel
} number;

// Far more than one multiplication can lose to underflow, in the units of `error`.
constexpr double UNDERFLOW_ERROR = 0x1p-900;

// Every part of a number of degree n in floats is a multiple of 2^(-150 n). Up to this degree, none
// can underflow.
constexpr int SAFE_NARROW_DEGREE = 6;

INLINE number ball_of(lanes x) {
    return (number){.hi = x, .limbs = 1, .degree = 1, .is_float = IS_NARROW};
}

INLINE number widen(number x, lanes error) {
    x.error = x.has_error ? x.error + error : error;
    x.has_error = true;
    return x;
}

INLINE number widen_by_product(number x, lanes factor, lanes other) {
    x.error = x.has_error ? lanes_fma(factor, other, x.error) : factor * other;
    x.has_error = true;
    return x;
}

INLINE number add_to_lo(number sum, lanes term) {
    if (sum.limbs < 3) {
        sum.lo = term;
        sum.limbs = 3;
        return sum;
    }
    sum.lo += term;
    return widen(sum, lanes_abs(sum.lo));
}

INLINE number add_to_mid(number sum, lanes term) {
    if (!IS_CAREFUL) {
        sum.mid += term;
        return widen(sum, lanes_abs(sum.mid));
    }
    struct lanes_pair mid = two_sum(sum.mid, term);
    sum.mid = mid.hi;
    return add_to_lo(sum, mid.lo);
}

INLINE number add_product_to_lo(number sum, lanes x, lanes y) {
    if (!IS_CAREFUL) {
        return widen_by_product(sum, lanes_abs(x) * 0x1p53, lanes_abs(y));
    }
    sum.lo = lanes_fma(x, y, sum.lo);
    return widen(sum, lanes_abs(sum.lo));
}

INLINE number add_product_to_mid(number sum, lanes x, lanes y) {
    if (!IS_CAREFUL) {
        sum.mid = lanes_fma(x, y, sum.mid);
        return widen(sum, lanes_abs(sum.mid));
    }
    struct lanes_pair product = two_product(x, y);
    return add_to_lo(add_to_mid(sum, product.hi), product.lo);
}

// The same value, with |mid| <= u |hi|.
INLINE number tidy(number x) {
    if (x.spread == SPREAD_TIDY) {
        return x;
    }
    if (x.limbs == 3) {
        struct lanes_pair low = two_sum(x.mid, x.lo);
        struct lanes_pair high = two_sum(x.hi, low.hi);
        low = two_sum(high.lo, low.lo);
        x.hi = high.hi;
        x.mid = low.hi;
        x.lo = low.lo;
    }
    struct lanes_pair high = two_sum(x.hi, x.mid);
    x.hi = high.hi;
    x.mid = high.lo;
    x.spread = SPREAD_TIDY;
    return x;
}

INLINE number tidy_if_loose(number x) {
    return x.spread == SPREAD_LOOSE ? tidy(x) : x;
}

INLINE number add_lower_limbs(number sum, number x) {
    sum = x.limbs >= 2 ? add_to_mid(sum, x.mid) : sum;
    sum = x.limbs == 3 ? add_to_lo(sum, x.lo) : sum;
    return x.has_error ? widen(sum, x.error) : sum;
}

INLINE number add(number x, number y) {
    struct lanes_pair high = two_sum(x.hi, y.hi);
    if (x.is_float && y.is_float) {
        // One limb nearly always holds it. If not, a NaN leaves the ray to the next stage.
        return (number){
            .hi = (lanes)((lane_mask)high.hi | (high.lo != 0)), .limbs = 1, .degree = 1};
    }
    bool is_nonnegative = x.is_nonnegative && y.is_nonnegative;
    number sum = {
        .hi = high.hi,
        .mid = high.lo,
        .limbs = 2,
        .degree = x.degree > y.degree ? x.degree : y.degree,
        .spread = x.limbs + y.limbs == 2 ? SPREAD_TIDY
                  : is_nonnegative       ? SPREAD_CLOSE
                                         : SPREAD_LOOSE,
        .is_nonnegative = is_nonnegative,
    };
    return add_lower_limbs(add_lower_limbs(sum, x), y);
}

INLINE number times_sign(number x, lanes sign) {
    x.hi = lanes_times_sign(x.hi, sign);
    x.mid = lanes_times_sign(x.mid, sign);
    x.lo = lanes_times_sign(x.lo, sign);
    return x;
}

INLINE number sub(number x, number y) {
    y.hi = -y.hi;
    y.mid = -y.mid;
    y.lo = -y.lo;
    y.is_nonnegative = false;
    return add(x, y);
}

// The sum of the limbs' magnitudes.
INLINE lanes magnitude(number x) {
    lanes sum = lanes_abs(x.hi);
    sum = x.limbs >= 2 ? sum + lanes_abs(x.mid) : sum;
    return x.limbs == 3 ? sum + lanes_abs(x.lo) : sum;
}

INLINE lane_mask is_tiny(lanes x) {
    return (x != 0) & (lanes_abs(x) < 0x1p-450);
}

// Whether a product with some part of x could underflow. Parts that are not in use are zero.
INLINE lane_mask has_tiny_part(number x) {
    lane_mask tiny = is_tiny(x.hi);
    tiny = x.limbs >= 2 ? tiny | is_tiny(x.mid) : tiny;
    tiny = x.limbs == 3 ? tiny | is_tiny(x.lo) : tiny;
    return x.has_error ? tiny | is_tiny(x.error) : tiny;
}

// The wide stage does not look first, since it need not keep an exact result exact.
INLINE number widen_for_underflow(number product, number x, number y) {
    if (IS_NARROW && product.degree <= SAFE_NARROW_DEGREE) {
        return product;
    }
    lanes error = lanes_of(UNDERFLOW_ERROR);
    return widen(product,
                 IS_CAREFUL ? lanes_where(has_tiny_part(x) | has_tiny_part(y), error) : error);
}

// The terms of x y that have a lower limb of x in them, and no lower limb of y.
INLINE number add_lower_products(number product, number x, number y) {
    product = x.limbs >= 2 ? add_product_to_mid(product, x.mid, y.hi) : product;
    return x.limbs == 3 ? add_product_to_lo(product, x.lo, y.hi) : product;
}

INLINE number mul(number x, number y) {
    x = tidy_if_loose(x);
    y = tidy_if_loose(y);
    struct lanes_pair high = two_product(x.hi, y.hi);
    number product = {.hi = high.hi, .limbs = 1, .degree = x.degree + y.degree};
    if (x.is_float && y.is_float) {
        return product;
    }
    product.mid = high.lo;
    product.limbs = 2;
    product.spread = x.limbs + y.limbs == 2 ? SPREAD_TIDY : SPREAD_CLOSE;
    product = widen_for_underflow(product, x, y);
    product = add_lower_products(add_lower_products(product, x, y), y, x);
    if (x.limbs >= 2 && y.limbs >= 2) {
        product = add_product_to_lo(product, x.mid, y.mid);
    }
    // The terms too small to keep.
    if (x.limbs == 3 && y.limbs >= 2) {
        lanes y_lower = lanes_abs(y.mid) + lanes_abs(y.lo);
        product = widen_by_product(product, lanes_abs(x.lo) * 0x1p53, y_lower);
    }
    if (y.limbs == 3 && x.limbs >= 2) {
        product = widen_by_product(product, lanes_abs(y.lo) * 0x1p53, lanes_abs(x.mid));
    }
    // What the factors' own errors grow to.
    if (y.has_error) {
        product = widen_by_product(product, magnitude(x), y.error);
    }
    if (x.has_error) {
        lanes y_most = magnitude(y);
        y_most = y.has_error ? lanes_fma(y.error, lanes_of(0x1p-53), y_most) : y_most;
        product = widen_by_product(product, y_most, x.error);
    }
    return product;
}

INLINE number square(number x) {
    number product = mul(x, x);
    product.is_nonnegative = true;
    return product;
}

INLINE number half(number x) {
    number halved = x;
    halved.hi *= 0.5;
    halved.mid *= 0.5;
    halved.lo *= 0.5;
    halved.degree++;
    halved.is_float = false;
    return widen_for_underflow(halved, x, x);
}

// The sign of hi may not be the true one, but taking sizes brings two numbers no further apart.
INLINE number absolute(number x) {
    x = x.limbs > 1 ? tidy(x) : x;
    x = times_sign(x, x.hi);
    x.is_nonnegative = true;
    return x;
}

#define is_unset(x) ((x).limbs == 0)
#define number_like(other, x) ball_of(lanes_of(x))
#define CONDITIONED(discriminant) (IS_WIDE ? (discriminant) : (number){.limbs = 0})
