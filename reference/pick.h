// The one statement of what a contract means: which crossing is the true hit t*.
#pragma once

#include "reference/contract.h"
#include "reference/crossings.h"
#include "reference/lanes.h"

struct pick {
    lane_mask is_hit;
    lane_mask is_at_start;              // under faces=solid: t* is t_min, and no crossing
    lane_mask is_chosen[MAX_CROSSINGS]; // t*
    lane_mask is_other[MAX_CROSSINGS];  // t', which makes a wrong root. It may not exist
};

INLINE lane_mask crossings_have(lane_bits flags, int which, uint64_t any_of) {
    lane_bits found = flags & any_of << (which * CROSSING_FLAG_SHIFT);
    // AVX-512 would take a comparison through a mask register and back.
    return LANES == 8 ? (lane_mask)-found >> 63 : found != 0;
}

INLINE lane_mask contract_admits(struct contract contract, lane_bits flags, int which) {
    uint64_t after_min = CROSSING_ABOVE_MIN | (contract.closed_ends ? CROSSING_AT_MIN : 0);
    uint64_t before_max = CROSSING_BELOW_MAX | (contract.closed_ends ? CROSSING_AT_MAX : 0);
    lane_mask is_within =
        crossings_have(flags, which, after_min) & crossings_have(flags, which, before_max);
    if (contract.touch == TOUCH_MISS) {
        is_within &= ~crossings_have(flags, which, CROSSING_IS_TOUCH);
    }
    return contract.faces == FACES_FRONT
               ? is_within & crossings_have(flags, which, CROSSING_FACES_FRONT)
           : contract.faces == FACES_BACK
               ? is_within & crossings_have(flags, which, CROSSING_FACES_BACK)
               : is_within;
}

// Strictly inside, and not on a crossing.
INLINE lane_mask is_inside_at_t_min(lane_bits flags) {
    lane_mask is_inside = (flags & LINE_STARTS_INSIDE) != 0;
    lane_mask is_on_surface = {};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        lane_mask is_passed = crossings_have(flags, i, CROSSING_EXISTS) &
                              ~crossings_have(flags, i, CROSSING_ABOVE_MIN);
        is_inside = (is_passed & crossings_have(flags, i, CROSSING_LEADS_INSIDE)) |
                    (~is_passed & is_inside);
        is_on_surface |= crossings_have(flags, i, CROSSING_AT_MIN);
    }
    return is_inside & ~is_on_surface;
}

// Under touch=either, it picks as touch=hit does.
INLINE struct pick contract_pick(struct contract contract, lane_bits flags) {
    static_assert(MAX_CROSSINGS == 2, "with more, say which is the other one");
    struct pick pick = {};
    if (contract.faces == FACES_SOLID) {
        uint64_t passed_over = contract.touch == TOUCH_MISS ? LINE_ONLY_TOUCHES : 0;
        pick.is_hit = pick.is_at_start = is_inside_at_t_min(flags) & ((flags & passed_over) == 0);
    }
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        pick.is_chosen[i] = contract_admits(contract, flags, i) & ~pick.is_hit;
        pick.is_other[1 - i] = pick.is_chosen[i];
        pick.is_hit |= pick.is_chosen[i];
    }
    // For a hit at t_min, it is the next one along the ray.
    lane_mask lacks_other = pick.is_at_start;
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        lane_mask is_next = lacks_other & crossings_have(flags, i, CROSSING_ABOVE_MIN);
        pick.is_other[i] |= is_next;
        lacks_other &= ~is_next;
    }
    return pick;
}

// Where touch=either leaves the answer open.
INLINE lane_mask is_left_open(struct contract contract, lane_bits flags, const struct pick *pick) {
    if (contract.touch != TOUCH_EITHER) {
        return (lane_mask){};
    }
    contract.touch = TOUCH_MISS;
    struct pick without = contract_pick(contract, flags);
    lane_mask differs = pick->is_hit ^ without.is_hit;
    for (int i = 0; i < MAX_CROSSINGS && !contract.judges_only_hit; i++) {
        differs |= pick->is_chosen[i] ^ without.is_chosen[i];
    }
    return differs;
}
