#include "harness/engine/delivery.h"

#include "reference/memory.h"

#include <stdlib.h>

static void pack(struct batch *packed, const struct batch *whole, const struct row_set *withheld) {
    struct cases *cases = &packed->cases;
    int source[BATCH];
    cases->shape = whole->cases.shape;
    cases->precision = whole->cases.precision;
    cases->count = 0;
    for (int row = 0; row < whole->cases.count; row++) {
        source[cases->count] = row;
        cases->ray[cases->count] = whole->cases.ray[row];
        packed->given[cases->count] = whole->given[row];
        cases->count += !row_set_has(withheld, row);
    }
    for (int column = 0; column < shape_case_columns(cases->shape); column++) {
        for (int row = 0; row < cases->count; row++) {
            cases->column[column][row] = whole->cases.column[column][source[row]];
        }
    }
}

void delivery_prepare(struct delivery *delivery, const struct batch *whole,
                      struct withheld withheld, enum vector_set set) {
    int count = row_set_count(&withheld.any);
    delivery->withheld = withheld;
    delivery->batch = count == 0 ? whole : nullptr;
    if (count > 0 && count < whole->cases.count) {
        if (delivery->packed == nullptr) {
            delivery->packed = allocate(1, sizeof *delivery->packed);
        }
        pack(delivery->packed, whole, &withheld.any);
        (*VECTOR_PICK(batch_narrow, set))(delivery->packed);
        delivery->batch = delivery->packed;
    }
}

void delivery_unpack(const struct delivery *delivery, int count, struct answers *answers) {
    int left = count - row_set_count(&delivery->withheld.any);
    for (int row = count - 1; row >= left; row--) {
        bool is_answered = !row_set_has(&delivery->withheld.any, row);
        left -= is_answered;
        answers->hit[row] = is_answered ? answers->hit[left] : 0;
        answers->t[row] = is_answered ? answers->t[left] : 0;
    }
}

void delivery_free(struct delivery *delivery) {
    free(delivery->packed);
}
