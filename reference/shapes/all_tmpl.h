#pragma once

#include "reference/shapes/cone_tmpl.h"
#include "reference/shapes/cylinder_tmpl.h"
#include "reference/shapes/ellipsoid_tmpl.h"
#include "reference/shapes/paraboloid_tmpl.h"
#include "reference/shapes/plane_eq_tmpl.h"
#include "reference/shapes/plane_tmpl.h"
#include "reference/shapes/quadric_tmpl.h"
#include "reference/shapes/sphere_tmpl.h"
