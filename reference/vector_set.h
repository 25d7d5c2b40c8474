// The instruction sets that the hot loops are built for, and the choice among them at run time.
#pragma once

enum vector_set { VECTOR_GENERIC, VECTOR_AVX2, VECTOR_AVX512, VECTOR_SETS };

const char *vector_set_name(enum vector_set set);
bool vector_set_runs_here(enum vector_set set);
enum vector_set vector_set_widest(void);

// A source built once per set exports VECTOR_NAME(name). Callers declare all its builds with
// VECTOR_DECLARE and choose one with VECTOR_PICK.
#define PASTE_EXPANDED(a, b) a##_##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define VECTOR_NAME(name) PASTE(name, VECTOR_SET)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#if defined(__x86_64__) && !defined(ONLY_GENERIC)
#define VECTOR_DECLARE(type, name) extern type name##_generic, name##_avx2, name##_avx512
#define VECTOR_PICK(name, set)                                                                     \
    ((set) == VECTOR_AVX512 ? &name##_avx512                                                       \
     : (set) == VECTOR_AVX2 ? &name##_avx2                                                         \
                            : &name##_generic)
#else
#define VECTOR_DECLARE(type, name) extern type name##_generic
#define VECTOR_PICK(name, set) ((void)(set), &name##_generic)
#endif
// NOLINTEND(bugprone-macro-parentheses)

// For code that is fast only once it is merged into its caller's loop. Forcing that takes the
// compiler long, so only the vector builds do, unless they opt out. meson.build sees to clang.
#if defined(VECTOR_SET) && !defined(NO_FORCED_INLINE) && !defined(__clang__)
#define INLINE [[gnu::always_inline, maybe_unused]] static inline
#else
#define INLINE [[maybe_unused]] static inline
#endif
