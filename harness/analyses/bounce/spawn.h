// The rays that leave a kernel's own hit points, and what they meet.
#pragma once

#include "harness/engine/pipeline.h"
#include "harness/rays/vectors.h"

enum leaving { REFLECTED, TRANSMITTED, LEAVINGS };

// Ways to keep a ray from hitting the surface that it leaves.
enum method {
    METHOD_NONE,
    METHOD_T_MIN,  // hits before epsilon are ignored
    METHOD_FIXED,  // the origin moves by epsilon along the normal
    METHOD_SCALED, // by epsilon times its own largest coordinate
    METHOD_ULPS,   // each coordinate by up to epsilon of its ulps: Ray Tracing Gems, chapter 6
    METHODS,
};

struct cure {
    enum method method;
    double epsilon;
};

struct spawned {
    struct cases cases;     // from the hit points, with no cure
    struct vectors normal;  // on the side that the ray leaves by
    struct row_set outward; // that side is F > 0
};

struct meetings {
    struct row_set self_hit, exact_self_hit; // by the kernel, and in exact arithmetic
    struct row_set has_real_hit;             // the ray truly comes to the surface again
};

// From the hits of the batch's first kernel, but not its false ones. `ior` is the index of
// refraction where F < 0.
typedef void spawner(const struct judged_batch *judged, struct contract contract, double ior,
                     struct spawned spawned[LEAVINGS]);
// Returns the furthest that the cure moved the start of a ray.
typedef double curer(const struct spawned *spawned, struct cure cure, struct cases *cases);
// For those rays with any cure.
typedef struct meetings meeting_finder(const struct spawned *spawned, struct contract contract,
                                       const struct judged_batch *judged);

VECTOR_DECLARE(spawner, spawn_rays);
VECTOR_DECLARE(curer, spawn_cure);
VECTOR_DECLARE(meeting_finder, spawn_meetings);
