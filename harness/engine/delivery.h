// Hands a kernel only the cases that keep its contract's promises.
#pragma once

#include "harness/kernels/kernel.h"
#include "reference/promises.h"

// One batch on its way to one kernel. All zero is ready for use.
struct delivery {
    struct withheld withheld;
    const struct batch *batch; // what the kernel gets; nullptr if that is nothing
    struct batch *packed;      // its own copy, once it has needed one
};

// The batch must stay as it is until the answers are in.
void delivery_prepare(struct delivery *delivery, const struct batch *whole,
                      struct withheld withheld, enum vector_set set);

// Moves the answers to the rows of the whole batch. A withheld row gets a miss.
void delivery_unpack(const struct delivery *delivery, int count, struct answers *answers);

void delivery_free(struct delivery *delivery);
