#include "harness/analyses/explain/fault.h"

#include "reference/floor/floor.h"
#include "reports/base/number.h"
#include "reports/run/excuse.h"

#include <math.h>

static const char FORMULA_AT_FAULT[] = "The formula is at fault, not the scene.";
static const char NOT_NEARBY[] = "Moving the inputs by half an ulp does not give this answer";

void fault_add_text(struct text *out, const struct ray_case *one, struct contract contract,
                    struct answer answer, double t_exact, double ulps) {
    if (case_is_invalid(one)) {
        text_add(out, "It reports a hit for an invalid case.");
        return;
    }
    const char *rule = answer.hit ? hit_broken_rule(one, contract, answer.t) : nullptr;
    if (rule != nullptr) {
        text_add_format(out, "It reports a hit %s. %s", rule, FORMULA_AT_FAULT);
        return;
    }
    struct input_floor floor = exact_floor(one, contract);
    double times = ulps / floor.ulps;
    if (isfinite(times)) {
        text_add_format(out, "Its error is %s times the input floor. ", number_brief(times).text);
    }
    enum excuse excuse = excuse_find(one, contract, answer.hit, answer.t, t_exact);
    if (excuse == EXCUSE_FLOOR) {
        text_add(out, "Moving the inputs by half an ulp can give this answer. The scene is badly "
                      "conditioned: a better formula helps only if the inputs are exact.");
    } else if (isnan(ulps) && !floor.can_flip) {
        text_add_format(out, "The inputs leave no doubt about hit or miss. %s", FORMULA_AT_FAULT);
    } else if (excuse == EXCUSE_FEW_ROUNDINGS) {
        text_add_format(out, "%s, but %d ulp can. The formula and the scene share the fault.",
                        NOT_NEARBY, FEW_ROUNDINGS);
    } else if (isfinite(times) && times > 2 * FEW_ROUNDINGS) {
        text_add(out, FORMULA_AT_FAULT);
    } else {
        text_add_format(out, "%s. %s", NOT_NEARBY, FORMULA_AT_FAULT);
    }
}
