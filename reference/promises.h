// What a contract promises a kernel. A case that breaks a promise is withheld from it.
#pragma once

#include "reference/contract.h"
#include "reference/crossings.h"
#include "reference/vector_set.h"

enum promise { PROMISE_T_MIN, PROMISE_T_MAX, PROMISE_UNIT, PROMISE_VALID, PROMISES };

// A direction is of unit length if d.d is within this many units of roundoff of 1.
constexpr double UNIT_TOLERANCE = 8;

struct withheld {
    struct row_set any;
    struct row_set by[PROMISES]; // a row is in the first that it breaks
};

static inline bool contract_makes_promises(struct contract contract) {
    return !contract_equal(contract, contract_meaning(contract));
}

// `bounds` are the run's t_min and t_max. `crossings` is read only under inputs=valid.
typedef struct withheld promise_checker(struct contract contract, const double bounds[2],
                                        const struct cases *cases,
                                        const struct crossing_columns *crossings);

VECTOR_DECLARE(promise_checker, promises_check);
