// Turns a batch of a camera's rays into pixels of every panel.
#pragma once

#include "harness/analyses/render/camera.h"
#include "harness/engine/pipeline.h"
#include "reports/picture/plate.h"

// Ray 1 is a panel's top left pixel, and the rest follow row by row. The truth is drawn under the
// first kernel's contract.
typedef void painter(const struct plate *plate, const struct camera *camera,
                     const struct judged_batch *judged);
VECTOR_DECLARE(painter, paint_batch);
