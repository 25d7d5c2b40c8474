// Users' GLSL, which runs in a compute shader.
#pragma once

#include "harness/kernels/users/way.h"

extern const struct way glsl_way;
