// What the oracle and one kernel say of a ray, added up over its patch.
#pragma once

#include "harness/analyses/leaks/patch.h"
#include "reference/answers.h"
#include "reference/contract.h"
#include "reference/crossings.h"

// All zero is before the first triangle.
struct meeting {
    int crossed, touched; // triangles that the ray truly passes through, or meets on their rims
    int hits;             // that the kernel reports
    bool is_withheld;
    uint32_t triangle; // one of the crossed or touched
    double margin;     // on that one
};

enum meeting_outcome { MEETING_UNCOUNTED, MEETING_SINGLE, MEETING_LEAK, MEETING_DOUBLE };

// A renderer keeps a hit only if its t is within the bounds, which a NaN is not.
static inline bool answer_stops_ray(struct answer answer, struct contract contract,
                                    const struct aiming *aiming) {
    return answer.hit &&
           (contract.judges_only_hit || (answer.t > aiming->t_min && answer.t < aiming->t_max));
}

static inline void meeting_add(struct meeting *meeting, uint32_t triangle,
                               const struct crossings *crossings, bool is_hit) {
    meeting->hits += is_hit;
    if (crossing_has(crossings->flags, 0, CROSSING_EXISTS)) {
        bool is_touch = crossing_has(crossings->flags, 0, CROSSING_IS_TOUCH);
        meeting->touched += is_touch;
        meeting->crossed += !is_touch;
        meeting->triangle = triangle;
        meeting->margin = crossings->margin;
    }
}

// For a clean passage, whose patch has this `facing`. The exact oracle has the last word.
static inline enum meeting_outcome meeting_outcome(const struct meeting *meeting, unsigned facing,
                                                   struct contract contract) {
    bool passes_once = meeting->touched == 0 ? meeting->crossed == 1 : meeting->crossed == 0;
    bool is_culled = (contract.faces == FACES_FRONT && facing != FACING_FRONT) ||
                     (contract.faces == FACES_BACK && facing != FACING_BACK);
    return !passes_once || is_culled || meeting->is_withheld ? MEETING_UNCOUNTED
           : meeting->hits == 0                              ? MEETING_LEAK
           : meeting->hits == 1                              ? MEETING_SINGLE
                                                             : MEETING_DOUBLE;
}
