#include "harness/kernels/users/glsl.h"
#include "harness/kernels/users/serve.h"

#include <stdio.h>
#include <stdlib.h>

static const char reason[] =
    "this rayulp was built without GLSL; install libepoxy and EGL, and build with -Dglsl=enabled";

int shader_child(int socket, char **arguments) {
    struct server server = server_open(socket, arguments[0]);
    server_report(&server, START_REFUSED, "%s", reason);
    return EXIT_FAILURE;
}

int devices_child(int socket, char **) {
    dprintf(socket, "  none: %s\n", reason);
    return EXIT_SUCCESS;
}
