// What the kernels that call rayulp.h share.
#pragma once

#include "harness/kernels/define_tmpl.h"

// Every vector set must give the same bits, so even the one with no FMA instruction calls fma().
#define RAYULP_USE_FMA 1
#include "harness/routines/rayulp.h"

// One of the header's names, in this precision.
#if REAL_BITS == 32
#define ROUTINE(name) rayulp_##name##_f32
#else
#define ROUTINE(name) rayulp_##name##_f64
#endif

// A vec3 as the array that the routines take.
#define ARRAY(v) ((const real[3]){(v).x, (v).y, (v).z})
