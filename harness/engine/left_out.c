#include "harness/engine/left_out.h"

#include "reference/memory.h"

#include <stdlib.h>

// It goes by the family's first rays, so that every shard leaves out the same kernels.
uint64_t run_left_out(const struct pipeline_settings *settings, const struct lineup *lineup,
                      const struct generator *generator) {
    struct cases *cases = allocate(1, sizeof *cases);
    generator_fill(generator, 1, BATCH, cases);
    uint64_t left_out = 0;
    for (int i = 0; i < lineup->count; i++) {
        struct contract contract = lineup->kernel[i].contract;
        contract.needs_valid = false; // every family has valid cases
        struct withheld withheld = (*VECTOR_PICK(promises_check, settings->vector_set))(
            contract, settings->bounds[lineup->precision], cases, nullptr);
        left_out |= (uint64_t)(row_set_count(&withheld.any) == BATCH) << i;
    }
    free(cases);
    return left_out;
}
