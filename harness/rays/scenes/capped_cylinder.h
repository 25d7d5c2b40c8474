// A capped cylinder's size is its radius.
#pragma once

#include "harness/rays/scenes/rod.h"

INLINE void capped_cylinder_place(const struct shot *shot, const struct layout *layout,
                                  struct patch *patch) {
    lanes r = lanes_abs(put_shape(shot, 6, draw_rod_size(shot, layout)));
    capped_rod_place(shot, layout, put_rod(shot, layout, r, r), patch);
}

static const struct scene capped_cylinder_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
