#pragma once

#include "harness/rays/scenes/bounded.h"
#include "harness/rays/scenes/cone.h"
#include "harness/rays/scenes/cylinder.h"
#include "harness/rays/scenes/ellipsoid.h"
#include "harness/rays/scenes/paraboloid.h"
#include "harness/rays/scenes/plane.h"
#include "harness/rays/scenes/plane_eq.h"
#include "harness/rays/scenes/quadric.h"
#include "harness/rays/scenes/sphere.h"

#define SCENE_ROW(name) &name##_scene,
static const struct scene *const scenes[SHAPES] = {EACH_SHAPE(SCENE_ROW)};
