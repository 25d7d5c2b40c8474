// A plane's crossing, from dot products compensated as if in twice the precision.
#pragma once

#include "harness/kernels/define_tmpl.h"

// A running sum, with the sum of its rounding errors beside it.
struct running_sum {
    real sum, error;
};

INLINE struct running_sum add_term(struct running_sum total, real term) {
    real sum = total.sum + term;
    real term_part = sum - total.sum;
    return (struct running_sum){sum, total.error +
                                         ((total.sum - (sum - term_part)) + (term - term_part))};
}

INLINE struct running_sum add_product(struct running_sum total, real x, real y) {
    real product = x * y;
    total.error += real_fma(x, y, -product);
    return add_term(total, product);
}

INLINE real compensated_dot(struct running_sum start, vec3 u, vec3 v) {
    struct running_sum total =
        add_product(add_product(add_product(start, u.x, v.x), u.y, v.y), u.z, v.z);
    return total.sum + total.error;
}

INLINE struct hit solve_compensated(struct ray ray, vec3 n, real k) {
    real slope = compensated_dot((struct running_sum){0, 0}, ray.d, n);
    IMPLIED_STEP(h, slope / 2);
    real t = STEP(t0, -k / slope);
    return (struct hit){is_within(ray, t), t};
}

// (o - p).n
INLINE real compensated_height(vec3 o, vec3 p, vec3 n) {
    struct running_sum x = add_term((struct running_sum){o.x, 0}, -p.x);
    struct running_sum y = add_term((struct running_sum){o.y, 0}, -p.y);
    struct running_sum z = add_term((struct running_sum){o.z, 0}, -p.z);
    struct running_sum start = {0, dot((vec3){x.error, y.error, z.error}, n)};
    return compensated_dot(start, (vec3){x.sum, y.sum, z.sum}, n);
}
