#include "harness/kernels/users/common/worker_loop.h"
#include "harness/kernels/users/glsl/children.h"

#include <stdio.h>
#include <stdlib.h>

static const char reason[] =
    "this rayulp was built without GLSL; install libepoxy and EGL, and build with -Dglsl=enabled";

int shader_worker_main(int socket, char **arguments) {
    struct worker_loop loop = worker_loop_open(socket, arguments[0]);
    worker_loop_refuse(&loop, LOAD_BAD_INPUT, "%s", reason);
}

int device_list_main(int socket, char **) {
    dprintf(socket, "  none: %s\n", reason);
    return EXIT_SUCCESS;
}
