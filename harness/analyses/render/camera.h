// A pinhole camera that looks at the user's shape.
#pragma once

#include "reference/cases.h"
#include "reference/vector_set.h"

struct camera {
    struct ray_case scene;              // its origin is the eye
    double forward[3], right[3], up[3]; // orthonormal
    double spread;                      // the tangent of half the field of view
};

// What is left at zero, the camera chooses.
struct lens {
    bool has_eye, has_direction; // the scene's o and d are to be used
    double degrees;              // the field of view
    double zoom; // narrows the view so many times, onto the silhouette unless it has a direction
};

struct camera camera_frame(const struct ray_case *scene, struct lens lens);

// The field of view runs from -1 to 1, rightward and upward.
struct film_points {
    alignas(64) double x[BATCH], y[BATCH];
    uint64_t first_ray;
    int count;
};

// The directions are unit length, then rounded.
typedef void camera_shooter(const struct camera *camera, const struct film_points *film,
                            struct cases *cases);
VECTOR_DECLARE(camera_shooter, camera_shoot);
