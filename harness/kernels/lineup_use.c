// What is done with a lineup once it is made. Unlike making one, it never ends the program.
#include "harness/kernels/lineup.h"

#include <stdlib.h>

void lineup_free(struct lineup *lineup) {
    for (int i = 0; i < lineup->count; i++) {
        kernel_release(&lineup->kernel[i]);
    }
    free(lineup);
}

int lineup_depth(const struct lineup *lineup) {
    int depth = 1;
    for (int i = 0; i < lineup->count; i++) {
        depth = lineup->kernel[i].depth > depth ? lineup->kernel[i].depth : depth;
    }
    return depth;
}

struct group *lineup_new_group(const struct lineup *lineup, const char *family,
                               const char *sample) {
    struct group *group =
        group_new(lineup->shape, lineup->precision, family, sample, lineup->count);
    for (int i = 0; i < lineup->count; i++) {
        group_name_kernel(group, i, lineup->kernel[i].name, lineup->kernel[i].options);
        group->kernel[i].contract = lineup->kernel[i].contract;
    }
    return group;
}
