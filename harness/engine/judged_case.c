#include "harness/engine/tally.h"

struct worst_case judged_case(const struct judged_batch *judged, int kernel, int row) {
    const struct verdicts *verdicts = &judged->kernel[kernel];
    struct worst_case found = {
        .ray = judged->cases->ray[row],
        .t = verdicts->answers.hit[row] != 0 ? verdicts->answers.t[row] : (double)NAN,
        .t_exact = verdicts->truths->t[row],
        .ulp = verdict_ulp(verdicts, row),
        .margin = judged->crossings.margin[row],
    };
    struct ray_case one = cases_get(judged->cases, row);
    memcpy(found.value, one.value, sizeof found.value);
    return found;
}
