// Sends rays at a shape, and tries every cure on the rays that leave the kernel's hit points.
#pragma once

#include "harness/bounce/cures.h"
#include "harness/engine/crew.h"
#include "harness/rays/generator.h"
#include "harness/render/camera.h"

struct bouncing {
    struct generator generator;
    const struct camera *camera; // unless nullptr, the rays go through random points of its film
    uint64_t rays;
    double ior;
};

// For the crew's one kernel. It adds the first rays to the progress bar. The caller frees the
// trials.
struct trials *bouncing_run(struct crew *crew, const struct bouncing *bouncing);
