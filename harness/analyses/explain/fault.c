// The scene excuses an answer only if that answer is right for some case near the one given. That
// the truth can move as far, or can flip, is not enough: it may move somewhere else.
#include "harness/analyses/explain/fault.h"

#include "harness/analyses/explain/blame.h"

#include "reference/floor/floor.h"
#include "reference/floor/nearby_hit.h"
#include "reference/ulp.h"
#include "reports/base/number.h"

// A formula has several roundings, so a sound one acts as if the inputs had moved by this many ulp.
constexpr int FEW_ROUNDINGS = 2;

static const char FORMULA_AT_FAULT[] = "The formula is at fault, not the scene.";
static const char NOT_NEARBY[] = "Moving the inputs by half an ulp does not give this answer";

// What rules this hit out whatever the ray and shape; nullptr if nothing does.
static const char *broken_rule(const struct ray_case *one, struct contract contract, double t) {
    double t_min = one->value[COLUMN_T_MIN];
    double t_max = one->value[COLUMN_T_MAX];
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

void fault_add_text(struct text *out, const struct ray_case *one, struct contract contract,
                    struct answer answer, double t_exact, double ulps) {
    if (case_is_invalid(one)) {
        text_add(out, "It reports a hit for an invalid case.");
        return;
    }
    const char *rule = answer.hit ? broken_rule(one, contract, answer.t) : nullptr;
    if (rule != nullptr) {
        text_add_format(out, "It reports a hit %s. %s", rule, FORMULA_AT_FAULT);
        return;
    }
    struct input_floor floor = exact_floor(one, contract);
    double times = ulps / floor.ulps;
    if (isfinite(times)) {
        text_add_format(out, "Its error is %s times the input floor. ", number_brief(times).text);
    }
    if (answer.hit ? is_hit_nearby(one, contract, 0.5, answer.t, t_exact) : floor.can_flip) {
        text_add(out, "Moving the inputs by half an ulp can give this answer. The scene is badly "
                      "conditioned: a better formula helps only if the inputs are exact.");
    } else if (isnan(ulps) && !floor.can_flip) {
        text_add_format(out, "The inputs leave no doubt about hit or miss. %s", FORMULA_AT_FAULT);
    } else if (is_hit_nearby(one, contract, FEW_ROUNDINGS, answer.t, t_exact)) {
        text_add_format(out, "%s, but %d ulp can. The formula and the scene share the fault.",
                        NOT_NEARBY, FEW_ROUNDINGS);
    } else if (isfinite(times) && times > 2 * FEW_ROUNDINGS) {
        text_add(out, FORMULA_AT_FAULT);
    } else {
        text_add_format(out, "%s. %s", NOT_NEARBY, FORMULA_AT_FAULT);
    }
}
