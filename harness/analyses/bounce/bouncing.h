// Sends rays at a shape, and tries every cure on the rays that leave the kernel's hit points.
#pragma once

#include "harness/analyses/bounce/cures.h"
#include "harness/analyses/render/camera.h"
#include "harness/engine/pool.h"
#include "harness/rays/generator.h"

struct bouncing {
    struct generator generator;
    const struct camera *camera; // unless nullptr, the rays go through random points of its film
    uint64_t rays;
    double ior;
};

// For the pool's one kernel. It adds the first rays to the progress bar. The caller frees the
// trials.
struct trials *bouncing_run(struct pool *pool, const struct bouncing *bouncing);
