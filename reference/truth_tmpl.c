#include "reference/truth.h"

#include "reference/pick.h"
#include "reference/ulp.h"

// The crossing's cell where its mask is set, and `otherwise` where none is.
INLINE lanes gather(const double (*column)[STRIDE], int row, const lane_mask *is_wanted,
                    lanes otherwise) {
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        otherwise = lanes_select(is_wanted[i], lanes_load(&column[i][row]), otherwise);
    }
    return otherwise;
}

INLINE lane_mask chosen_has(const struct pick *pick, lane_bits flags, uint64_t flag) {
    lane_mask has_it = {};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        has_it |= pick->is_chosen[i] & crossings_have(flags, i, flag);
    }
    return has_it;
}

INLINE void find_word(const struct cases *cases, const struct crossing_columns *crossings,
                      struct contract contract, int word, struct truths *truths) {
    const lanes none = lanes_of((double)NAN);
    const enum precision precision = cases->precision;
    uint64_t hits = 0;
    uint64_t starts = 0;
    uint64_t unjudged = 0;
    for (int i = 0; i < 64; i += LANES) {
        int row = 64 * word + i;
        lane_bits flags;
        memcpy(&flags, &crossings->flags[row], sizeof flags);
        struct pick pick = contract_pick(contract, flags);

        lanes t_min = lanes_load(&cases->column[COLUMN_T_MIN][row]);
        lanes t =
            gather(crossings->t, row, pick.is_chosen, lanes_select(pick.is_at_start, t_min, none));
        lanes_store(&truths->t[row], t);
        lanes_store(&truths->other[row], gather(crossings->t, row, pick.is_other, none));
        // t, or the double beside it if that rounds as t* does. A mask is minus one.
        lanes like_t = (lanes)((lane_mask)t + chosen_has(&pick, flags, CROSSING_IS_NEARER) -
                               chosen_has(&pick, flags, CROSSING_IS_FURTHER));
        lanes ulp = lanes_ulp(precision, like_t);
        lanes_store(&truths->ulp[row], ulp);
        if (precision_is_wide(precision)) {
            lanes remainder = gather(crossings->remainder, row, pick.is_chosen, lanes_of(0));
            lanes_store(&truths->remainder[row],
                        remainder + lanes_where(ulp != lanes_ulp(precision, t), remainder));
            lanes_store(&truths->other_remainder[row],
                        gather(crossings->remainder, row, pick.is_other, lanes_of(0)));
        }

        lane_mask is_zero =
            chosen_has(&pick, flags, CROSSING_IS_ZERO) | (pick.is_at_start & (t == 0));
        lanes size = lanes_abs(lanes_round(precision, like_t));
        lane_mask is_lost = ~is_zero & ((size == 0) | (size == (double)INFINITY));
        hits |= lane_mask_bits(pick.is_hit) << i;
        starts |= lane_mask_bits(pick.is_at_start) << i;
        unjudged |= lane_mask_bits(is_lost | is_left_open(contract, flags, &pick) |
                                   ((flags & LINE_IS_CONTAINED) != 0))
                    << i;
    }
    uint64_t rows = rows_below(cases->count, word);
    truths->hit.word[word] = hits & rows;
    truths->at_start.word[word] = starts & rows;
    truths->unjudged.word[word] = unjudged & rows;
}

void VECTOR_NAME(truths_find)(const struct cases *cases, const struct crossing_columns *crossings,
                              struct contract contract, struct truths *truths) {
    truths->contract = contract;
    for (int word = 0; word < BATCH_WORDS; word++) {
        // The usual contract gets a loop of its own, without the others' tests.
        if (contract_equal(contract, (struct contract){})) {
            find_word(cases, crossings, (struct contract){}, word, truths);
        } else {
            find_word(cases, crossings, contract, word, truths);
        }
    }
}
