// A program that uses the library, in the state that an engine might be in.
// Usage: host FOLDER THREADS CONTRACT
#include "kernels.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int main(int, char **argv) {
    setlocale(LC_ALL, "");
    rayulp_settings settings = {.shape = "sphere",
                                .contract = argv[3],
                                .name = "mine",
                                .rays = 3000,
                                .seed = 5,
                                .t_min = 1e-9,
                                .threads = (int)strtol(argv[2], nullptr, 10)};
    rayulp_results *results = nullptr;
    rayulp_error error;
    rayulp_status status = rayulp_run_f32(&settings, textbook, nullptr, &results, &error);
    if (status == RAYULP_OK) {
        status = rayulp_write(results, argv[1], RAYULP_REPLACE, &error);
    }
    printf("%.1f\n%s\n", 0.5, status == RAYULP_OK ? rayulp_total(results)->explain : error.message);
    rayulp_free(results);
    return (int)status;
}
