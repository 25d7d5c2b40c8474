#include "reference/memory.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t VECTOR_ALIGNMENT = 64;

void *allocate(size_t count, size_t size) {
    size_t bytes = 0;
    void *memory = nullptr;
    if (ckd_mul(&bytes, count, size) ||
        posix_memalign(&memory, VECTOR_ALIGNMENT, bytes > 0 ? bytes : 1) != 0) {
        memory_exhausted();
    }
    return memset(memory, 0, bytes);
}

void *reallocate(void *memory, size_t count, size_t size) {
    void *moved = reallocarray(memory, count > 0 ? count : 1, size);
    if (moved == nullptr) {
        memory_exhausted();
    }
    return moved;
}
