// The ray families. Each is defined in families/.
#pragma once

#include "reference/precision.h"
#include "reference/shape.h"

// The table of families.
// clang-format off
#define EACH_FAMILY(X) \
    X(typical) X(grazing) X(far) X(inside) X(degenerate) X(surface) X(offset) X(planet) \
    X(scaled) X(parallel) X(squashed) X(behind) X(t_max) X(t_min) X(segment) X(aligned) X(sliver)
// clang-format on

#define FAMILY_ID(name) FAMILY_##name,
enum family_id { EACH_FAMILY(FAMILY_ID) FAMILIES };
#undef FAMILY_ID

static_assert(FAMILIES < 32, "sets of families are the bits of an unsigned");

// What a family may ask of a shape, or do differently for it.
enum shape_trait {
    TRAIT_PARALLEL = 1 << 0,   // along some direction a = 0
    TRAIT_SQUASHABLE = 1 << 1, // it has axes of any ratio
    TRAIT_EXPANDED = 1 << 2,   // its centre is multiplied into its coefficients
    TRAIT_TRIANGULAR = 1 << 3,
};

// In log2 of what the family's `severity` names. Higher is harder, except that for `scaled` and
// `segment` both ends are.
struct severity_range {
    double lo, hi;
};

struct family {
    enum family_id id;
    const char *name;
    const char *summary;
    const char *severity; // such as "distance/size"; nullptr if it has none
    const char *moves[8]; // the column groups that it sets itself, which cannot be pinned
    unsigned needs;       // shape traits
    bool is_core;         // the commands that spend long on each family take only these by default
    bool sets_t_min, sets_t_max; // some or all of its rays have their own, and not the run's
    struct severity_range (*range)(enum precision precision, unsigned traits);
};

const struct family *family_at(enum family_id id);

// nullptr if no family has this name.
const struct family *family_find(const char *name);

static inline bool family_sets_bounds(const struct family *family) {
    return family->sets_t_min || family->sets_t_max;
}

bool family_moves(const struct family *family, const char *group);
bool family_suits(const struct family *family, const struct shape *shape);
struct severity_range family_range(const struct family *family, const struct shape *shape,
                                   enum precision precision);
