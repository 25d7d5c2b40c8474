// A hash of what a shared library does, and not of where or when it was built.
#pragma once

#include <stddef.h>
#include <stdint.h>

// It covers code, data, relocations and symbols. It leaves out debugging information, the build id,
// and the names and search paths of libraries. `seed` chains one hash to the next.
uint64_t elf_hash(const char *file, size_t size, uint64_t seed);
