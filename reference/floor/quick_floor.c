// Built for each vector set, to have the processor's fused multiply-add. All give the same bits.
#include "reference/floor/pair.h"

struct workspace;
#define fresh_zero(workspace, is_kept) ((number){0, 0})

#include "reference/floor/corners.h"

struct input_floor VECTOR_NAME(quick_floor)(const struct ray_case *one, struct contract contract) {
    return search_corners(nullptr, one, contract);
}
