#include "reference/promises.h"

#include "reference/lanes.h"

INLINE lane_mask is_unit(const struct cases *cases, int row) {
    lanes excess = lanes_of(-1);
    for (int axis = 0; axis < 3; axis++) {
        lanes d = lanes_load(&cases->column[COLUMN_D + axis][row]);
        excess = lanes_fma(d, d, excess);
    }
    return lanes_abs(excess) <= UNIT_TOLERANCE * format_of(cases->precision)->unit_roundoff;
}

struct withheld VECTOR_NAME(promises_check)(struct contract contract, const double bounds[2],
                                            const struct cases *cases,
                                            const struct crossing_columns *crossings) {
    struct withheld withheld = {};
    for (int word = 0; word < BATCH_WORDS; word++) {
        uint64_t broken[PROMISES] = {};
        for (int i = 0, row = 64 * word; i < 64; i += LANES, row += LANES) {
            for (int end = 0; end < 2; end++) {
                if (!contract_takes_bound(contract, end)) {
                    lanes bound = lanes_load(&cases->column[COLUMN_T_MIN + end][row]);
                    broken[PROMISE_T_MIN + end] |= lane_mask_bits(bound != bounds[end]) << i;
                }
            }
            if (contract.needs_unit) {
                broken[PROMISE_UNIT] |= lane_mask_bits(~is_unit(cases, row)) << i;
            }
            if (contract.needs_valid) {
                lane_bits flags;
                memcpy(&flags, &crossings->flags[row], sizeof flags);
                broken[PROMISE_VALID] |= lane_mask_bits((flags & LINE_IS_INVALID) != 0) << i;
            }
        }
        uint64_t *any = &withheld.any.word[word];
        for (enum promise promise = 0; promise < PROMISES; promise++) {
            withheld.by[promise].word[word] =
                broken[promise] & rows_below(cases->count, word) & ~*any;
            *any |= withheld.by[promise].word[word];
        }
    }
    return withheld;
}
