// Users' code that is a program in any language, which reads cases and prints answers.
#pragma once

#include "harness/kernels/users/way.h"

#define PROGRAM_OPTION "--program"

extern const struct way program_way;
