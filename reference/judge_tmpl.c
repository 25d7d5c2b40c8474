#include "reference/judge.h"

#include "reference/ulp.h"

constexpr int WRONG_ROOT_ULPS = 16;

INLINE lanes nan_unless(lane_mask condition, lanes x) {
    return lanes_abs((lanes)((lane_mask)x | ~condition));
}

INLINE void make_wide(struct error_scale *error_scale, int row, lanes t, lanes other, lanes ulp) {
    const struct truths *truths = &error_scale->truths;
    lanes error_unit = lanes_select(lanes_abs(t) > 1, lanes_of(0.5), lanes_of(1));
    lane_mask are_tiny = lanes_max(lanes_abs(t), lanes_abs(other)) < 0x1p-900;
    lanes unit = lanes_select(are_tiny, lanes_of(0x1p64), lanes_of(0.25));
    lanes rest = lanes_load(&truths->remainder[row]) * (ulp * unit);
    lanes other_rest =
        lanes_load(&truths->other_remainder[row]) * (lanes_ulp(PRECISION_F64, other) * unit);
    lanes_store(&error_scale->error_unit[row], error_unit);
    lanes_store(&error_scale->root_unit[row], unit);
    lanes_store(&error_scale->ulp[row], ulp * error_unit);
    lanes_store(&error_scale->other_rest[row], other_rest);
    lanes_store(&error_scale->other_reach[row],
                0.25 * lanes_abs((t * unit - other * unit) + (rest - other_rest)));
}

void VECTOR_NAME(error_scale_make)(enum precision precision, struct error_scale *error_scale) {
    const struct truths *truths = &error_scale->truths;
    for (int row = 0; row < BATCH; row += LANES) {
        lanes t = lanes_load(&truths->t[row]);
        lanes other = lanes_load(&truths->other[row]);
        // With no ulp, a row that is not to be judged gets no error.
        uint64_t judged = truths->hit.word[row / 64] & ~truths->unjudged.word[row / 64];
        judged = truths->contract.judges_only_hit ? 0 : judged;
        lanes ulp =
            nan_unless(lane_mask_of_bits(judged >> row % 64), lanes_load(&truths->ulp[row]));
        if (precision_is_wide(precision)) {
            make_wide(error_scale, row, t, other, ulp);
        } else {
            lanes_store(&error_scale->ulp[row], 1 / ulp);
            lanes_store(&error_scale->other_reach[row], 0.25 * lanes_abs(t - other));
        }
    }
}

struct distances {
    lanes error;    // from t*, in ulps
    lanes to_other; // in the units of other_reach
};

INLINE struct distances measure(enum precision precision, const struct error_scale *error_scale,
                                int row, lanes t) {
    lanes truth = lanes_load(&error_scale->truths.t[row]);
    lanes other = lanes_load(&error_scale->truths.other[row]);
    lanes ulp = lanes_load(&error_scale->ulp[row]);
    if (!precision_is_wide(precision)) {
        return (struct distances){lanes_abs((t - truth) * ulp), lanes_abs(t - other)};
    }
    lanes error_unit = lanes_load(&error_scale->error_unit[row]);
    lanes root_unit = lanes_load(&error_scale->root_unit[row]);
    return (struct distances){
        lanes_abs((t * error_unit - truth * error_unit) / ulp -
                  lanes_load(&error_scale->truths.remainder[row])),
        lanes_abs((t * root_unit - other * root_unit) - lanes_load(&error_scale->other_rest[row])),
    };
}

// Sets of one word's rows.
struct findings {
    uint64_t reported, finite, wrong_root;
};

INLINE void set_outcomes(const struct truths *truths, int count, int word, struct findings found,
                         struct verdicts *verdicts) {
    uint64_t rows = rows_below(count, word);
    uint64_t hit = truths->hit.word[word];
    uint64_t judged = rows & ~truths->unjudged.word[word] & ~verdicts->withheld.any.word[word];
    uint64_t answered = judged & found.finite;
    uint64_t silent = judged & ~found.reported;
    verdicts->reported_hit.word[word] = rows & found.reported;
    verdicts->outcome[OUTCOME_UNJUDGED].word[word] = rows & ~judged;
    verdicts->outcome[OUTCOME_NON_FINITE].word[word] = judged & found.reported & ~found.finite;
    verdicts->outcome[OUTCOME_TRUE_MISS].word[word] = silent & ~hit;
    verdicts->outcome[OUTCOME_FALSE_HIT].word[word] = answered & ~hit;
    verdicts->outcome[OUTCOME_FALSE_MISS].word[word] = silent & hit;
    verdicts->outcome[OUTCOME_WRONG_ROOT].word[word] = answered & hit & found.wrong_root;
    verdicts->outcome[OUTCOME_TRUE_HIT].word[word] = answered & hit & ~found.wrong_root;
}

INLINE void judge_all(enum precision precision, int count, const struct error_scale *error_scale,
                      struct verdicts *verdicts) {
    lanes largest_true = lanes_of(-1);
    lanes largest_wrong = lanes_of(-1);
    for (int word = 0; word < BATCH_WORDS; word++) {
        struct findings found = {};
#pragma GCC unroll 8
        for (int i = 0; i < 64; i += LANES) {
            int row = 64 * word + i;
            lanes t = lanes_load(&verdicts->answers.t[row]);
            lane_mask reported = lanes_from_ints(int_lanes_load(&verdicts->answers.hit[row])) != 0;
            lane_mask finite = reported & (lanes_abs(t) < (double)INFINITY);
            struct distances distances = measure(precision, error_scale, row, t);
            lane_mask wrong = (distances.to_other < lanes_load(&error_scale->other_reach[row])) &
                              (distances.error > WRONG_ROOT_ULPS);
            lanes true_ulp = nan_unless(finite & ~wrong, distances.error);
            lanes wrong_ulp = nan_unless(finite & wrong, distances.error);
            lanes_store(&verdicts->true_hit_ulp[row], true_ulp);
            lanes_store(&verdicts->wrong_root_ulp[row], wrong_ulp);
            largest_true = lanes_max(true_ulp, largest_true);
            largest_wrong = lanes_max(wrong_ulp, largest_wrong);
            found.reported |= lane_mask_bits(reported) << i;
            found.finite |= lane_mask_bits(finite) << i;
            found.wrong_root |= lane_mask_bits(wrong) << i;
        }
        found.finite = error_scale->truths.contract.judges_only_hit ? found.reported : found.finite;
        set_outcomes(&error_scale->truths, count, word, found, verdicts);
    }
    verdicts->largest_true_hit_ulp = lanes_largest(largest_true);
    verdicts->largest_wrong_root_ulp = lanes_largest(largest_wrong);
}

void VECTOR_NAME(judge_answers)(const struct cases *cases, const struct error_scale *error_scale,
                                struct verdicts *verdicts) {
    verdicts->truths = &error_scale->truths;
    if (!precision_is_wide(cases->precision)) {
        judge_all(PRECISION_F32, cases->count, error_scale, verdicts);
    } else {
        judge_all(PRECISION_F64, cases->count, error_scale, verdicts);
    }
}
