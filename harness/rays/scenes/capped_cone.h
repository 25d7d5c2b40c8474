// A capped cone's size is its larger radius, which is ra as often as rb. The other is from 1/4 of
// that to all of it, or for one cone in eight zero.
#pragma once

#include "harness/rays/scenes/rod.h"

INLINE void capped_cone_place(const struct shot *shot, const struct layout *layout,
                              struct patch *patch) {
    const double *pin = shot->generator->pin;
    double pinned_a = is_pinned(shot, 6) ? fabs(pin[6]) : 0;
    double pinned_b = is_pinned(shot, 7) ? fabs(pin[7]) : 0;
    // Its equation is of so high a degree that ties need the shortest numbers to stay out of MPFR.
    lanes wide = draw_rod_size(shot, layout);
    wide = lanes_select(layout->is_exact, lanes_binade(wide), wide);
    lane_mask is_wide_at_a = draw_choice(shot, CHOICE_FORM) < 0.5;
    if (is_pinned(shot, 6) || is_pinned(shot, 7)) {
        // A pinned radius is the wide one, unless it is zero.
        bool has_size = pinned_a > 0 || pinned_b > 0;
        wide = has_size ? lanes_of(fmax(pinned_a, pinned_b)) : wide;
        is_wide_at_a = (lane_mask){} - (is_pinned(shot, 6) == has_size);
    }
    lanes ratio = shortened(0.25 + 0.75 * draw_form(shot, layout, DRAW_FORM_SECOND));
    lanes narrow = lanes_where(draw_spare(shot, SPARE_FORM, 0, 8) > 1, ratio * wide);
    lanes ra = lanes_abs(put_shape(shot, 6, lanes_select(is_wide_at_a, wide, narrow)));
    lanes rb = lanes_abs(put_shape(shot, 7, lanes_select(is_wide_at_a, narrow, wide)));
    capped_rod_place(shot, layout, put_rod(shot, layout, ra, rb), patch);
}

static const struct scene capped_cone_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 2};
