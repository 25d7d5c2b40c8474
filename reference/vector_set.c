#include "reference/vector_set.h"

const char *vector_set_name(enum vector_set set) {
    static const char *const names[VECTOR_SETS] = {"generic", "avx2", "avx512"};
    return names[set];
}

bool vector_set_runs_here(enum vector_set set) {
#if defined(__x86_64__) && !defined(ONLY_GENERIC)
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (set == VECTOR_AVX2) {
        return avx2;
    }
    if (set == VECTOR_AVX512) {
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
    }
#endif
    return set == VECTOR_GENERIC;
}

enum vector_set vector_set_widest(void) {
    enum vector_set set = VECTOR_SETS - 1;
    while (!vector_set_runs_here(set)) {
        set--;
    }
    return set;
}
