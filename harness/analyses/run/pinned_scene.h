// Whether rays can be aimed at a scene that the user pinned.
#pragma once

#include "harness/rays/generator.h"

// False if the family's first rays hold an invalid one, as when the scene is too large for them.
// Any kernel that missed would seem right on those.
bool pinned_rays_are_valid(const struct generator *generator);

// Whether any of the family's first rays hits, with no regard to the run's interval.
bool pinned_shape_is_hit(const struct generator *generator);
