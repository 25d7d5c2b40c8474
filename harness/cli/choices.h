// What the shared options come to, once the defaults are filled in.
#pragma once

#include "harness/cli/options.h"

// As bits, like those of struct options.
unsigned chosen_shapes(const struct options *options);
unsigned chosen_precisions(const struct options *options);

// The families for one shape: all that suit it, unless some are named. A family that was named must
// suit one of the chosen shapes.
unsigned chosen_families(const struct options *options, const struct shape *shape);

// A copy that owns nothing, and has the core families unless some are named.
struct options with_core_families(const struct options *options);

// Refuses the option's value unless the family suits one of the shapes.
void check_family_suits(const char *option, const char *value, const struct family *family,
                        unsigned shapes);

// For commands that take one of each. `otherwise` may be nullptr, if a family must be named.
const struct shape *chosen_shape(const struct options *options);
enum precision chosen_precision(const struct options *options);
const struct family *chosen_family(const struct options *options, const struct shape *shape,
                                   const struct family *otherwise);

// With the chosen seed, interval and vector set.
struct generator chosen_generator(const struct options *options, const struct shape *shape,
                                  enum precision precision, const struct family *family);

// For the rows of a cases file.
struct case_defaults chosen_case_defaults(const struct options *options);
