#pragma once

#include "harness/rays/scenes/box.h"
#include "harness/rays/scenes/capped_cone.h"
#include "harness/rays/scenes/capped_cylinder.h"
#include "harness/rays/scenes/capsule.h"
#include "harness/rays/scenes/clipped_quadric.h"
#include "harness/rays/scenes/cone.h"
#include "harness/rays/scenes/cylinder.h"
#include "harness/rays/scenes/disc.h"
#include "harness/rays/scenes/ellipsoid.h"
#include "harness/rays/scenes/paraboloid.h"
#include "harness/rays/scenes/plane.h"
#include "harness/rays/scenes/plane_eq.h"
#include "harness/rays/scenes/quadric.h"
#include "harness/rays/scenes/sphere.h"
#include "harness/rays/scenes/triangle.h"

#define SCENE_ROW(name) &name##_scene,
static const struct scene *const scenes[SHAPES] = {EACH_SHAPE(SCENE_ROW)};
