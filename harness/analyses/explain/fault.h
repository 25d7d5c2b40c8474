// Whether the formula or the scene is at fault for a wrong answer.
#pragma once

#include "harness/kernels/batch.h"
#include "reference/contract.h"
#include "reports/base/text.h"

// In a few sentences. `t_exact` is t* under the contract and `ulps` the answer's error; each is NaN
// if there is none.
void fault_add_text(struct text *out, const struct ray_case *one, struct contract contract,
                    struct answer answer, double t_exact, double ulps);
