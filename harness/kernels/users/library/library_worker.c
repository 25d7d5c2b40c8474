#include "harness/kernels/users/common/worker_loop.h"
#include "harness/kernels/users/library/identify.h"
#include "harness/kernels/users/library/library.h"
#include "harness/kernels/users/library/missing.h"
#include "reference/arithmetic.h"

#include <dlfcn.h>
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

static void *load(const struct worker_loop *loop, const char *path) {
    int known = libraries_count();
    void *library = dlopen(path, RTLD_NOW);
    if (library == nullptr) {
        char *error = string_copy(without_path(dlerror(), path));
        char *missing = library_missing(path);
        worker_loop_refuse(loop, LOAD_BAD_INPUT, "%s", missing != nullptr ? missing : error);
    }
    char *error = libraries_identify(known, &loop->state->code);
    if (error != nullptr) {
        worker_loop_refuse(loop, LOAD_TROUBLE, "%s", error);
    }
    return library;
}

// The thread that loads the library also calls it, and so has the floating-point state it set.
int library_worker_main(int socket, char **arguments) {
    struct worker_loop loop = worker_loop_open(socket, arguments[0]);
    void *library = load(&loop, arguments[1]);
    void *function = dlsym(library, arguments[2]);
    if (function == nullptr) {
        worker_loop_refuse(&loop, LOAD_LACKS_FUNCTION, "it lacks %s", arguments[2]);
    }
    const char *compiler = dlsym(library, COMPILER_SYMBOL);
    loop.state->flushes_subnormals = arithmetic_flushes_subnormals();
    return worker_loop_run(&loop, compiler != nullptr ? compiler : "",
                           solvers[loop.layout.precision], function);
}
