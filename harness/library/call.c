#include "harness/library/call.h"

#include "reference/arithmetic.h"
#include "reference/memory.h"
#include "reports/csv/case_text.h"

#include <setjmp.h>
#include <stdio.h>

struct frame {
    struct call call;
    jmp_buf way_out;
};

// nullptr between calls. A callback may call the library again, so frames nest.
static thread_local struct frame *innermost;

static struct thread_state thread_state_now(void) {
    struct thread_state state = {.locale = uselocale(nullptr),
                                 .least_exponent = mpfr_get_emin(),
                                 .greatest_exponent = mpfr_get_emax(),
                                 .mpfr_flags = mpfr_flags_save()};
    fegetenv(&state.arithmetic);
    return state;
}

void thread_state_set(const struct thread_state *state) {
    uselocale(state->locale);
    mpfr_set_emin(state->least_exponent);
    mpfr_set_emax(state->greatest_exponent);
    mpfr_flags_restore(state->mpfr_flags, MPFR_FLAGS_ALL);
    fesetenv(&state->arithmetic);
}

void thread_state_set_ours(void) {
    fesetenv(FE_DFL_ENV);
    uselocale(newlocale(LC_ALL_MASK, "C", nullptr)); // glibc allocates nothing for this one
    mpfr_set_emin(MPFR_EMIN_DEFAULT);
    mpfr_set_emax(MPFR_EMAX_DEFAULT);
}

bool call_refuse(struct call *call, rayulp_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->error.message, sizeof call->error.message, format, arguments);
    va_end(arguments);
    call->status = status;
    return false;
}

void memory_exhausted(void) {
    call_refuse(&innermost->call, RAYULP_OUT_OF_MEMORY, "out of memory");
    longjmp(innermost->way_out, 1);
}

static void audit_failed(const struct ray_case *one) {
    struct text command = {};
    case_add_explain_command(&command, one, "");
    call_refuse(&innermost->call, RAYULP_ORACLE_UNSOUND,
                "the oracle's fast path differs from MPFR, which is a bug in rayulp, for: %s",
                command.bytes);
    text_free(&command);
    longjmp(innermost->way_out, 1);
}

struct pipeline_settings call_pipeline_settings(void) {
    struct pipeline_settings settings = pipeline_default_settings(vector_set_widest());
    settings.observer.audit_failed = audit_failed;
    return settings;
}

// Apart from call_run, so that no arithmetic is moved across a change of state, and the frame is
// not among the variables that longjmp may spoil.
[[gnu::noinline]]
static void work_in(struct frame *frame, void (*work)(struct call *, const void *),
                    const void *arguments) {
    const char *fault = (*VECTOR_PICK(arithmetic_fault, vector_set_widest()))();
    if (fault != nullptr) {
        call_refuse(&frame->call, RAYULP_ORACLE_UNSOUND,
                    "this build of librayulp %s; build it again with other CFLAGS", fault);
    } else if (setjmp(frame->way_out) == 0) {
        work(&frame->call, arguments);
    }
}

rayulp_status call_run(void (*work)(struct call *call, const void *arguments),
                       const void *arguments, rayulp_error *error) {
    struct frame frame = {.call.callers = thread_state_now()};
    struct frame *outer = innermost;
    innermost = &frame;
    thread_state_set_ours();
    work_in(&frame, work, arguments);
    thread_state_set(&frame.call.callers);
    innermost = outer;
    if (error != nullptr) {
        *error = frame.call.error;
    }
    return frame.call.status;
}
