#include "harness/analyses/run/pinned_scene.h"

#include "reference/floor/floor.h"
#include "reference/memory.h"

#include <math.h>
#include <stdlib.h>

constexpr int BATCHES_TRIED = 16;

bool pinned_rays_are_valid(const struct generator *generator) {
    struct cases *cases = allocate(1, sizeof *cases);
    bool are_valid = true;
    for (uint64_t batch = 0; batch < BATCHES_TRIED && are_valid; batch++) {
        generator_fill(generator, 1 + batch * BATCH, BATCH, cases);
        for (int row = 0; row < BATCH && are_valid; row++) {
            are_valid = !cases_row_is_invalid(cases, row);
        }
    }
    free(cases);
    return are_valid;
}

bool pinned_shape_is_hit(const struct generator *generator) {
    struct cases *cases = allocate(1, sizeof *cases);
    generator_fill(generator, 1, BATCH, cases);
    // A box may be flat, and then every hit is a touch.
    struct contract contract = {.touch =
                                    generator->shape->id == SHAPE_box ? TOUCH_HIT : TOUCH_MISS};
    bool is_hit = false;
    for (int row = 0; row < BATCH && !is_hit; row++) {
        struct ray_case one = cases_get(cases, row);
        one.value[COLUMN_T_MIN] = 0;
        one.value[COLUMN_T_MAX] = (double)INFINITY;
        is_hit = !case_is_invalid(&one) && !isnan(exact_floor(&one, contract).shift);
    }
    free(cases);
    return is_hit;
}
