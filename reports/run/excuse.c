// The scene excuses an answer only if that answer is right for some case near the one given. That
// the truth can move as far, or can flip, is not enough: it may move somewhere else.
#include "reports/run/excuse.h"

#include "reference/floor/floor.h"
#include "reference/floor/nearby_hit.h"
#include "reference/ulp.h"

const char *hit_broken_rule(const struct ray_case *one, struct contract contract, double t) {
    double t_min = one->value[COLUMN_T_MIN];
    double t_max = one->value[COLUMN_T_MAX];
    if (contract.judges_only_hit) {
        return nullptr;
    }
    if (!isfinite(t)) {
        return "that is not a finite number";
    }
    if (t < t_min || t > t_max) {
        return t < t_min ? "before t_min" : "beyond t_max";
    }
    if (contract.closed_ends || (t == t_min && contract.faces == FACES_SOLID)) {
        return nullptr;
    }
    return t == t_min   ? "at t_min itself, which ends=open leaves out"
           : t == t_max ? "at t_max itself, which ends=open leaves out"
                        : nullptr;
}

// The moved case must account for nearly all of the error, however small that is.
static bool is_hit_nearby(const struct ray_case *one, struct contract contract, double ulps,
                          double t, double t_exact) {
    double tolerance = fmin(GOOD_ULPS * ulp_of(one->precision, t), fabs(t - t_exact) / GOOD_ULPS);
    return nearby_case_hits(one, contract, ulps, t, tolerance);
}

enum excuse excuse_find(const struct ray_case *one, struct contract contract, bool is_hit, double t,
                        double t_exact) {
    if (case_is_invalid(one) || (is_hit && hit_broken_rule(one, contract, t) != nullptr)) {
        return EXCUSE_NONE;
    }
    if (!is_hit || contract.judges_only_hit) {
        return exact_floor(one, contract).can_flip ? EXCUSE_FLOOR : EXCUSE_NONE;
    }
    if (is_hit_nearby(one, contract, 0.5, t, t_exact)) {
        return EXCUSE_FLOOR;
    }
    bool may_hit = !isnan(t_exact) || exact_floor(one, contract).can_flip;
    return may_hit && is_hit_nearby(one, contract, FEW_ROUNDINGS, t, t_exact) ? EXCUSE_FEW_ROUNDINGS
                                                                              : EXCUSE_NONE;
}
