// libFuzzer's entry to every parser written here. The first byte of an input chooses one. A refusal
// is a right answer, so the link sends `fail` to __wrap_fail, which goes on to the next input.
#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/words.h"
#include "harness/kernels/users/glsl/globals.h"
#include "harness/kernels/users/glsl/prune.h"
#include "harness/kernels/users/glsl/uniform_names.h"
#include "harness/rays/case_file.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/stored/stored_results.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf refused;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
[[noreturn]] void __wrap_fail(enum status status, const char *format, ...);
FILE *__wrap_fopen(const char *path, const char *mode);
FILE *__real_fopen(const char *path, const char *mode);

void __wrap_fail(enum status status, const char *, ...) {
    if (status != STATUS_BAD_INPUT) {
        abort();
    }
    longjmp(refused, 1);
}

// The input stands in for any file whose path ends in `replaced`.
static struct text input;
static const char *replaced;

FILE *__wrap_fopen(const char *path, const char *mode) {
    const char *name = strrchr(path, '/');
    return replaced != nullptr && name != nullptr && strcmp(name + 1, replaced) == 0
               ? fmemopen(input.bytes, input.length, "r")
               : __real_fopen(path, mode);
}
// NOLINTEND(bugprone-reserved-identifier)

static void parse_cases(void) {
    struct case_file *file = case_file_open("./cases", &(struct case_defaults){});
    for (const struct sheet_row *row; (row = sheet_next_row(file->sheet)) != nullptr;) {
        struct ray_case one;
        struct answer results[MAX_KERNELS];
        case_file_read_row(file, row, &one, results);
    }
    case_file_close(file);
}

static void parse_budget(void) {
    struct summary_file file = summary_file_read("./budget");
    summary_file_free(&file);
}

static void parse_stored_run(void) {
    struct stored stored = stored_open(getenv("RAYULP_STORED_RUN"));
    if (stored_is_run(&stored)) {
        struct results results = stored_results(&stored);
        results_free(&results);
    }
    stored_close(&stored);
}

static void parse_shader(void) {
    const char *call = "hit = hitSphere(o, d, c, r, t)";
    char *pruned = string_copy(input.bytes);
    glsl_prune(pruned, call);
    char *reached = string_format("%s{%s}", pruned, call);
    free(globals_find_unset(input.bytes, reached));
    free(reached);
    free(pruned);
    (void)uniform_has_initial_value(input.bytes, "scene.radius[1]");
    uniform_check_name(input.bytes, "scene.radius=1", "shader");
}

// Either may refuse the text, which must not keep it from the other.
static void parse_code(void) {
    if (setjmp(refused) == 0) {
        parse_shader();
    }
    if (setjmp(refused) == 0) {
        struct text statements = {};
        call_add_statements(&statements, input.bytes, shape_at(SHAPE_sphere));
        text_free(&statements);
    }
}

static void parse_option(void) {
    double x = 0;
    if (number_read(input.bytes, PRECISION_F64, &x) == nullptr && isnormal(x) &&
        (x != strtod(input.bytes, nullptr) || x != strtod(number_exact(x).text, nullptr))) {
        abort();
    }
    (void)count_read(input.bytes, &(uint64_t){});
    contract_parse(input.bytes, &(struct contract){});
    struct words words = {};
    words_add_line(&words, input.bytes, "--cflags");
    words_free(&words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        void (*parse)(void);
        const char *file;
    } parsers[] = {
        {parse_cases, "cases"},
        {parse_budget, "budget"},
        {parse_code, nullptr},
        {parse_option, nullptr},
        {parse_stored_run, "run.csv"},
        {parse_stored_run, "summary.csv"},
        {parse_stored_run, "ulp_histogram.csv"},
        {parse_stored_run, "silhouette.csv"},
        {parse_stored_run, "pairs.csv"},
        {parse_stored_run, "worst.csv"},
    };
    if (size < 2 || data[0] < '0' || data[0] - '0' >= COUNT_OF(parsers)) {
        return 0;
    }
    text_free(&input); // a fresh one each time, so that reading past its end is seen
    input = (struct text){memcpy(allocate(size, 1), data + 1, size - 1), size - 1, size};
    replaced = parsers[data[0] - '0'].file;
    if (setjmp(refused) == 0) {
        parsers[data[0] - '0'].parse();
    }
    replaced = nullptr;
    return 0;
}
