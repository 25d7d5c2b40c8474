#define ARITHMETIC "reference/floor/long_real.h"

#include "reference/floor/corners_tmpl.h"

struct workspace {
    struct exact_pool *kept, *passing;
};

static number fresh_zero(struct workspace *workspace, bool is_kept) {
    exact_pool_clear(workspace->passing);
    return exact_from_double(is_kept ? workspace->kept : workspace->passing, 0);
}

struct input_floor exact_floor(const struct ray_case *one, struct contract contract) {
    struct workspace workspace = {exact_pool_new(), exact_pool_new()};
    struct input_floor found = search_corners(&workspace, one, contract);
    exact_pool_free(workspace.kept);
    exact_pool_free(workspace.passing);
    return found;
}
