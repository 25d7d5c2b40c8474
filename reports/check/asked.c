#include "reports/check/asked.h"

#include "reports/stored/sample.h"

// So many failures measure a rate to about a tenth.
constexpr double TELLING_COUNT = 100;

static unsigned promises_used(struct run_row row) {
    return row.kernel->outcome[OUTCOME_UNJUDGED] > 0 && kernel_may_skip_rays(row.kernel)
               ? withheld_in_part(&row.run->facts, row.kernel->name, row.group->family)
               : 0;
}

bool asked_with_gaps(struct run_row row) {
    return promises_used(row) != 0 || (row.kernel->contract.touch == TOUCH_EITHER &&
                                       row.kernel->outcome[OUTCOME_UNJUDGED] > 0);
}

char *asked_otherwise(const struct summary_row *limits, struct run_row row) {
    struct facts its = {};
    struct facts theirs = {};
    sample_add_parts(&its, row.group->sample);
    if (limits->sample[0] == '\0') {
        sample_add_parts(&its, stored_fact(row.run, INPUT_INTERVAL_FACT));
    }
    sample_add_parts(&theirs, limits->sample);
    sample_add_parts(&theirs, limits->conditions);
    char *difference = sample_difference(&its, &theirs, row.group->precision);
    facts_free(&its);
    facts_free(&theirs);
    // `bounds` only withholds rays: where it withheld none, it changed nothing.
    struct contract contract = row.kernel->contract;
    if ((promises_used(row) & (1U << PROMISE_T_MIN | 1U << PROMISE_T_MAX)) == 0) {
        contract.bounds = limits->contract.bounds;
    }
    if (difference == nullptr && limits->has_contract &&
        !contract_equal(limits->contract, contract)) {
        return string_format("the contract is %s in the run, and %s in the limits",
                             contract_text(row.kernel->contract).text,
                             contract_text(limits->contract).text);
    }
    return difference;
}

// A budget's counts are rates, so a smaller run will do where it can still measure every limit.
bool asked_too_little(const struct summary_row *limits, struct run_row row) {
    double share = (double)row.group->rays / limits->figure[FIGURE_RAYS];
    bool needs_all = limits->sample[0] != '\0';
    for (int figure = FIRST_FAILURE; figure <= LAST_FAILURE; figure++) {
        needs_all |= limits->figure[figure] * share < TELLING_COUNT;
    }
    for (int figure = FIGURE_P50; figure <= FIGURE_MAX; figure++) {
        needs_all |= !isnan(limits->figure[figure]);
    }
    return share < 1 && needs_all;
}
