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

// In the place of the first crossing's. Zero if none is chosen.
INLINE lane_bits flags_of_chosen(const struct pick *pick, lane_bits flags) {
    lane_bits own = {};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        own |= (lane_bits)pick->is_chosen[i] & flags >> (i * CROSSING_FLAG_SHIFT);
    }
    return own;
}

// The rows that need a closer look: t* may be out of range, or its ulp may not be that of t.
// Returns those that are unjudged.
[[gnu::noinline]] static uint64_t look_closer(enum precision precision,
                                              const struct crossing_columns *crossings, int row,
                                              struct truths *truths) {
    lane_bits flags;
    memcpy(&flags, &crossings->flags[row], sizeof flags);
    struct pick pick = contract_pick(truths->contract, flags);
    lane_bits own = flags_of_chosen(&pick, flags);
    lanes t = lanes_load(&truths->t[row]);
    // t, or the double beside it if that rounds as t* does. A mask is minus one.
    lanes like_t = (lanes)((lane_mask)t + crossings_have(own, 0, CROSSING_IS_NEARER) -
                           crossings_have(own, 0, CROSSING_IS_FURTHER));
    lanes ulp = lanes_ulp(precision, like_t);
    if (precision_is_wide(precision)) {
        lanes remainder = lanes_load(&truths->remainder[row]);
        lanes_store(&truths->remainder[row],
                    remainder + lanes_where(ulp != lanes_ulp(precision, t), remainder));
    }
    lanes_store(&truths->ulp[row], ulp);
    lane_mask is_zero = crossings_have(own, 0, CROSSING_IS_ZERO) | (pick.is_at_start & (t == 0));
    lanes size = lanes_abs(lanes_round(precision, like_t));
    lane_mask is_lost = ~is_zero & ((size == 0) | (size == (double)INFINITY));
    return lane_mask_bits(is_lost | ((flags & LINE_IS_CONTAINED) != 0));
}

INLINE void find_word(const struct cases *cases, const struct crossing_columns *crossings,
                      struct contract contract, int word, struct truths *truths) {
    constexpr uint64_t TURNS = CROSSING_IS_NEARER | CROSSING_IS_FURTHER;
    constexpr uint64_t UNUSUAL = TURNS | TURNS << CROSSING_FLAG_SHIFT | LINE_IS_CONTAINED;
    const enum precision precision = cases->precision;
    const lanes none = lanes_of((double)NAN);
    const double least = format_of(precision)->least_normal;
    uint64_t hits = 0;
    uint64_t starts = 0;
    uint64_t unjudged = 0;
    uint64_t unusual = 0;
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
        lanes_store(&truths->ulp[row], lanes_ulp(precision, t));
        if (precision_is_wide(precision)) {
            lanes_store(&truths->remainder[row],
                        gather(crossings->remainder, row, pick.is_chosen, lanes_of(0)));
            lanes_store(&truths->other_remainder[row],
                        gather(crossings->remainder, row, pick.is_other, lanes_of(0)));
        }
        hits |= lane_mask_bits(pick.is_hit) << i;
        starts |= lane_mask_bits(pick.is_at_start) << i;
        unjudged |= lane_mask_bits(is_left_open(contract, flags, &pick)) << i;
        unusual |= lane_mask_bits((lanes_abs(t) < least) | (lanes_abs(t) > 1 / least) |
                                  ((flags & UNUSUAL) != 0))
                   << i;
    }
    for (int i = 0; i < 64 && unusual >> i != 0; i += LANES) {
        if ((unusual >> i & ((1U << LANES) - 1)) != 0) {
            unjudged |= look_closer(precision, crossings, 64 * word + i, truths) << i;
        }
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
        // The usual contracts get a loop of their own, without the others' tests.
        if (contract.faces == FACES_BOTH && contract.touch == TOUCH_HIT) {
            find_word(cases, crossings, (struct contract){.closed_ends = contract.closed_ends},
                      word, truths);
        } else {
            find_word(cases, crossings, contract, word, truths);
        }
    }
}
