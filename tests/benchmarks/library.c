// The library with a C callback, against `run` with the same kernel on the same rays. The two take
// turns on one thread, and each keeps its best processor time, less that of starting up.
//
// Usage: library RAYULP SPHERE_C FOLDER
#include "tests/library/kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAMILIES "grazing,far,inside,surface"
#define RAYS "4000000"
constexpr int ROUNDS = 3;

static void judge_with_library(char **, const char *rays) {
    rayulp_settings settings = {
        .shape = "sphere", .families = FAMILIES, .rays = strtoull(rays, nullptr, 10)};
    rayulp_results *results = nullptr;
    _exit((int)rayulp_run_f32(&settings, textbook, nullptr, &results, nullptr));
}

static void judge_with_run(char **argv, const char *rays) {
    if (freopen("/dev/null", "w", stdout) != nullptr) {
        execl(argv[1], argv[1], "run", "--threads=1", "--family=" FAMILIES, "--rays", rays,
              "--kernel", argv[2], "--call", "hit = hit_sphere(o, d, c, r, t_min, t_max, &t)",
              "--force", "--out", argv[3], nullptr);
    }
    _exit(1);
}

// Of a child and of its own workers.
static double seconds_of(void (*judge)(char **, const char *), char **argv, const char *rays) {
    pid_t child = fork();
    if (child == 0) {
        judge(argv, rays);
    }
    int status = -1;
    struct rusage used;
    if (wait4(child, &status, 0, &used) != child || status != 0) {
        fputs("a run failed\n", stderr);
        exit(1);
    }
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

int main(int, char **argv) {
    void (*const judges[])(char **, const char *) = {judge_with_library, judge_with_run};
    double whole[] = {HUGE_VAL, HUGE_VAL};
    double start[] = {HUGE_VAL, HUGE_VAL};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        whole[i % 2] = fmin(whole[i % 2], seconds_of(judges[i % 2], argv, RAYS));
        start[i % 2] = fmin(start[i % 2], seconds_of(judges[i % 2], argv, "1"));
    }
    double to_nanoseconds = 1e9 / (4 * strtod(RAYS, nullptr));
    double library = (whole[0] - start[0]) * to_nanoseconds;
    double run = (whole[1] - start[1]) * to_nanoseconds;
    printf("%-14s %7.1f ns a ray, %.2f times the rate of run, which takes %.1f ns\n", "C callback",
           library, run / library, run);
    return 0;
}
