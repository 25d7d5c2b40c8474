// The border between the caller's code and ours. Ours needs the default floating-point state,
// MPFR's default exponent range and the C locale, and the caller's may have any.
#pragma once

#include "harness/engine/pipeline.h"
#include "harness/library/include/librayulp.h"

#include <fenv.h>
#include <locale.h>
#include <mpfr.h>

// A thread has each of these to itself.
struct thread_state {
    fenv_t arithmetic;
    locale_t locale;
    mpfr_exp_t least_exponent, greatest_exponent;
    mpfr_flags_t mpfr_flags;
};

void thread_state_set(const struct thread_state *state);
void thread_state_set_ours(void);

struct call {
    struct thread_state callers;
    rayulp_status status;
    rayulp_error error;
};

// Does the work in our state, and then puts the thread's own back. If memory runs out or the audit
// fails, the work is cut short, and what it had allocated is lost. `error` may be nullptr.
rayulp_status call_run(void (*work)(struct call *call, const void *arguments),
                       const void *arguments, rayulp_error *error);

// Returns false, for the caller to return.
[[gnu::format(printf, 3, 4)]]
bool call_refuse(struct call *call, rayulp_status status, const char *format, ...);

// For a pipeline that is used within call_run.
struct pipeline_settings call_pipeline_settings(void);
