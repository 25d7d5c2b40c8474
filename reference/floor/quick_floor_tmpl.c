// Built for each vector set, to have the processor's fused multiply-add. All give the same bits.
#define ARITHMETIC "reference/floor/pair.h"

#include "reference/floor/corners_tmpl.h"

static number fresh_zero(struct workspace *, bool) {
    return (number){};
}

struct input_floor VECTOR_NAME(quick_floor)(const struct ray_case *one, struct contract contract) {
    return search_corners(nullptr, one, contract);
}
