// Users' C and C++, which is compiled into a shared library and then run as one.
#pragma once

#include "harness/kernels/users/way.h"

extern const struct way compiled_way;
