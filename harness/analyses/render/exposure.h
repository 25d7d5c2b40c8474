#pragma once

#include "harness/analyses/render/camera.h"
#include "harness/engine/pool.h"
#include "reports/picture/plate.h"

// Judges a ray through the middle of each pixel, paints the plate's panels, and returns the counts,
// which the caller frees. The camera's field of view spans a panel's shorter side.
struct group *expose(struct pool *pool, const struct camera *camera, const struct plate *plate);
