// Whether rounding the inputs excuses a wrong answer.
#pragma once

#include "reference/cases.h"
#include "reference/contract.h"

// A hit with no more error than this has lost nothing that needs explaining.
constexpr int GOOD_ULPS = 16;

// A formula has several roundings, so a sound one acts as if the inputs had moved by this many ulp.
constexpr int FEW_ROUNDINGS = 2;

enum excuse {
    EXCUSE_FLOOR,         // moving the inputs by half an ulp gives this answer
    EXCUSE_FEW_ROUNDINGS, // moving them by FEW_ROUNDINGS ulp gives this hit
    EXCUSE_NONE,
};

// What rules a hit at t out whatever the ray and shape, as in "before t_min"; nullptr if nothing.
const char *hit_broken_rule(const struct ray_case *one, struct contract contract, double t);

// For a kernel's wrong answer. `t_exact` is t* under the contract; NaN if there is none.
enum excuse excuse_find(const struct ray_case *one, struct contract contract, bool is_hit, double t,
                        double t_exact);
