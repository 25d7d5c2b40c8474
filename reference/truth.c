#include "reference/truth.h"

#include "reference/lanes.h"

INLINE lane_mask has_any(lane_bits flags, uint64_t wanted) {
    return (flags & wanted) != 0;
}

INLINE lane_mask is_wanted(lane_bits flags, int which, struct contract contract) {
    lane_bits root = flags >> (which * ROOT_FLAG_SHIFT);
    lane_mask wanted = has_any(root, ROOT_ABOVE_MIN | (contract.closed_ends ? ROOT_AT_MIN : 0)) &
                       has_any(root, ROOT_BELOW_MAX | (contract.closed_ends ? ROOT_AT_MAX : 0));
    if (contract.faces == FACES_FRONT || contract.faces == FACES_BACK) {
        // F rises through the first root if it starts negative, and then falls through the second.
        lane_mask rises = has_any(flags, ROOTS_START_INSIDE);
        bool wants_rise = (contract.faces == FACES_BACK) == (which == 0);
        wanted &= (wants_rise ? rises : ~rises) | has_any(flags, ROOTS_DOUBLE);
    }
    return wanted;
}

// F < 0 at t_min: each root below t_min has changed its sign once.
INLINE lane_mask is_inside_at_start(lane_bits flags) {
    const uint64_t place = ROOT_EXISTS | ROOT_ABOVE_MIN | ROOT_AT_MIN;
    lane_bits second = flags >> ROOT_FLAG_SHIFT;
    return (has_any(flags, ROOTS_START_INSIDE) ^ ((flags & place) == ROOT_EXISTS) ^
            ((second & place) == ROOT_EXISTS)) &
           ~has_any(flags | second, ROOT_AT_MIN);
}

INLINE void store_ordered(const double (*pair)[STRIDE], int row, lane_mask first, lanes *chosen,
                          double *other) {
    lanes lower = lanes_load(&pair[0][row]);
    lanes upper = lanes_load(&pair[1][row]);
    *chosen = lanes_select(first, lower, upper);
    lanes_store(&other[row], lanes_select(first, upper, lower));
}

INLINE void find_word(const struct cases *cases, const struct root_columns *roots,
                      struct contract contract, int word, struct truths *truths) {
    uint64_t hits = 0;
    uint64_t starts = 0;
    uint64_t unjudged = 0;
    for (int i = 0; i < 64; i += LANES) {
        int row = 64 * word + i;
        lane_bits flags;
        memcpy(&flags, &roots->flags[row], sizeof flags);
        lane_mask first = is_wanted(flags, 0, contract);
        lane_mask hit = first | is_wanted(flags, 1, contract);
        lane_mask at_start = {};
        if (contract.faces == FACES_SOLID) {
            // Such a hit's other root is the next one along the ray.
            at_start = is_inside_at_start(flags);
            first = (at_start & ~has_any(flags, ROOT_ABOVE_MIN)) | (~at_start & first);
        }
        lanes t;
        store_ordered(roots->t, row, first, &t, truths->other);
        lane_bits chosen =
            (flags & (lane_bits)first) | (flags >> ROOT_FLAG_SHIFT & (lane_bits)~first);
        lane_mask is_zero = has_any(chosen, ROOT_IS_ZERO);
        if (contract.faces == FACES_SOLID) {
            t = lanes_select(at_start, lanes_load(&cases->column[COLUMN_T_MIN][row]), t);
            is_zero = (at_start & (t == 0)) | (~at_start & is_zero);
            hit |= at_start;
            lane_mask has_next = has_any(flags | flags >> ROOT_FLAG_SHIFT, ROOT_ABOVE_MIN);
            lanes_store(&truths->other[row], lanes_select(at_start & ~has_next, lanes_of(NAN),
                                                          lanes_load(&truths->other[row])));
        }
        if (precision_is_wide(cases->precision)) {
            lanes remainder;
            store_ordered(roots->remainder, row, first, &remainder, truths->other_remainder);
            lanes_store(&truths->remainder[row], lanes_where(~at_start, remainder));
        }
        lanes_store(&truths->t[row], (lanes)((lane_mask)t | ~hit)); // all ones is a NaN

        lanes size = lanes_abs(lanes_round(cases->precision, t));
        lane_mask is_lost = hit & ~is_zero & ((size == 0) | (size == (double)INFINITY));
        hits |= lane_mask_bits(hit) << i;
        starts |= lane_mask_bits(at_start) << i;
        unjudged |= lane_mask_bits(is_lost | has_any(flags, ROOTS_CONTAINED)) << i;
    }
    uint64_t rows = rows_below(cases->count, word);
    truths->hit.word[word] = hits & rows;
    truths->at_start.word[word] = starts & rows;
    truths->unjudged.word[word] = unjudged & rows;
}

void VECTOR_NAME(truths_find)(const struct cases *cases, const struct root_columns *roots,
                              struct contract contract, struct truths *truths) {
    for (int word = 0; word < BATCH_WORDS; word++) {
        // The usual contract gets a loop of its own, without the others' tests.
        if (contract_equal(contract, (struct contract){})) {
            find_word(cases, roots, (struct contract){}, word, truths);
        } else {
            find_word(cases, roots, contract, word, truths);
        }
    }
}
