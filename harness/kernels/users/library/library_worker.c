#include "harness/kernels/users/common/worker_loop.h"
#include "harness/kernels/users/library/library.h"
#include "harness/kernels/users/library/missing.h"
#include "reference/arithmetic.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// One call for each ray, so that a compiler can give no ray other code than its neighbours get.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define DEFINE_SOLVER(real)                                                                        \
    static void solve_##real(const struct worker_loop *loop, void *code, struct ray_buffer buffer, \
                             int count) {                                                          \
        int (*function)(const real *, const real *, const real *, real, real, real *);             \
        memcpy(&function, &code, sizeof function);                                                 \
        _Atomic uint32_t *progress = &loop->state->row;                                            \
        const int width = layout_width(loop->layout);                                              \
        const real *one = (const real *)buffer.cases;                                              \
        real *t = (real *)buffer.t;                                                                \
        for (int row = 0; row < count; row++, one += width) {                                      \
            atomic_store_explicit(progress, (uint32_t)row, memory_order_relaxed);                  \
            t[row] = one[COLUMN_T_MAX];                                                            \
            buffer.hit[row] = function(one + COLUMN_O, one + COLUMN_D, one + COLUMN_SHAPE,         \
                                       one[COLUMN_T_MIN], one[COLUMN_T_MAX], &t[row]);             \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_SOLVER(float)
DEFINE_SOLVER(double)
static solver *const solvers[PRECISIONS] = {solve_float, solve_double};

static const char *without_path(const char *message, const char *path) {
    size_t length = strlen(path);
    return strncmp(message, path, length) == 0 && message[length] == ':' ? message + length + 2
                                                                         : message;
}

// The thread that loads the library also calls it, and so has the floating-point state it set.
int library_worker_main(int socket, char **arguments) {
    struct worker_loop loop = worker_loop_open(socket, arguments[0]);
    void *library = dlopen(arguments[1], RTLD_NOW);
    if (library == nullptr) {
        char *error = string_copy(without_path(dlerror(), arguments[1]));
        char *missing = library_missing(arguments[1]);
        worker_loop_report(&loop, LOAD_BAD_INPUT, "%s", missing != nullptr ? missing : error);
        free(missing);
        free(error);
    }
    void *function = dlsym(library, arguments[2]);
    const char *compiler = dlsym(library, COMPILER_SYMBOL);
    loop.state->flushes_subnormals = arithmetic_flushes_subnormals();
    worker_loop_report(&loop, function != nullptr ? LOAD_DONE : LOAD_LACKS_FUNCTION, "%s",
                       compiler != nullptr ? compiler : "");
    return worker_loop_run(&loop, solvers[loop.layout.precision], function);
}
