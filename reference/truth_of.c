#include "reference/pick.h"
#include "reference/truth.h"

enum truth truth_of(const struct crossing_columns *crossings, const struct truths *truths,
                    int row) {
    uint64_t flags = crossings->flags[row];
    if ((flags & (LINE_IS_INVALID | LINE_IS_CONTAINED)) != 0) {
        return (flags & LINE_IS_INVALID) != 0 ? TRUTH_INVALID : TRUTH_CONTAINED;
    }
    struct pick pick = contract_pick(truths->contract, (lane_bits){flags});
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        if (pick.is_chosen[i][0] && crossing_has(flags, i, CROSSING_IS_TOUCH)) {
            return TRUTH_TANGENT;
        }
    }
    return !pick.is_hit[0]                    ? TRUTH_MISS
           : (flags & LINE_ONLY_TOUCHES) != 0 ? TRUTH_TANGENT
                                              : TRUTH_HIT;
}
