#include "harness/cli/kernel_options.h"

#include "harness/kernels/users/source_file.h"
#include "harness/kernels/users/tokens.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <unistd.h>

constexpr int COMPILED = 1 << LANGUAGE_C | 1 << LANGUAGE_CXX;
constexpr int SHADERS = 1 << LANGUAGE_GLSL;
constexpr int MAX_HANG_SECONDS = 86400;

static void add_request(struct options *options, const char *what) {
    if (options->kernels.count == MAX_KERNELS) {
        fail(STATUS_BAD_INPUT, "--kernel: more than the limit of %d kernels", MAX_KERNELS);
    }
    options->kernels.request[options->kernels.count++].what = string_copy(what);
}

void kernel_option_kernel(struct options *options, const char *value) {
    options->kernel_list_start = options->kernels.count;
    if (language_of(value) != LANGUAGE_NONE && access(value, F_OK) == 0) {
        add_request(options, value); // any comma is part of its path
        return;
    }
    char *copy = string_copy(value);
    for (char *rest = copy, *what; (what = strsep(&rest, ",")) != nullptr;) {
        add_request(options, what + strspn(what, " "));
    }
    free(copy);
}

// The first of the requests that the latest --kernel made. They run to the end of the list.
static int latest_requests(const struct options *options, const char *option) {
    if (options->kernels.count == 0) {
        fail(STATUS_BAD_INPUT, "%s applies to the --kernel before it, and there is none", option);
    }
    return options->kernel_list_start;
}

void kernel_option_contract(struct options *options, const char *value) {
    if (!contract_parse(value, &(struct contract){})) {
        fail(STATUS_BAD_INPUT,
             "--contract: '%s' is not a contract; expected faces=both|front|back|solid and "
             "ends=open|closed, joined by a comma",
             value);
    }
    for (int i = latest_requests(options, "--contract"); i < options->kernels.count; i++) {
        if (options->kernels.request[i].contract != nullptr) {
            fail(STATUS_BAD_INPUT,
                 "--contract is given twice for one kernel; join the two with a comma");
        }
        options->kernels.request[i].contract = value;
    }
}

void kernel_option_name(struct options *options, const char *value) {
    size_t length = strlen(value);
    if (length == 0 || value[0] == ' ' || value[length - 1] == ' ' ||
        strpbrk(value, "\t\r\n") != nullptr) {
        fail(STATUS_BAD_INPUT, "--name: expected one line of text, with no space at either end");
    }
    for (int i = latest_requests(options, "--name"); i < options->kernels.count; i++) {
        options->kernels.request[i].name = value;
    }
}

// Sets the string at `field` in each of the latest requests that is in one of the languages.
static bool set_for_files(struct options *options, const char *option, unsigned languages,
                          size_t field, const char *value) {
    bool applies = false;
    for (int i = options->kernel_list_start; i < options->kernels.count; i++) {
        struct kernel_request *request = &options->kernels.request[i];
        const char **setting = (const char **)((char *)request + field);
        if ((languages >> language_of(request->what) & 1) == 0) {
            continue;
        }
        if (*setting != nullptr) {
            fail(STATUS_BAD_INPUT, "%s is given twice for %s", option, request->what);
        }
        *setting = value;
        applies = true;
    }
    return applies;
}

static void set_for_sources(struct options *options, const char *option, unsigned languages,
                            size_t field, const char *value) {
    const char *what = options->kernels.request[latest_requests(options, option)].what;
    if (!set_for_files(options, option, languages, field, value)) {
        fail(STATUS_BAD_INPUT, "%s applies to the --kernel before it, and '%s' is not a %s file",
             option, what, (languages & SHADERS) != 0 ? ".c, .cpp or .glsl" : ".c or .cpp");
    }
}

void kernel_option_call(struct options *options, const char *value) {
    set_for_sources(options, "--call", COMPILED | SHADERS, offsetof(struct kernel_request, call),
                    value);
    if (!tokens_include(value, "hit") || !tokens_include(value, "t")) {
        fail(STATUS_BAD_INPUT, "--call: expected statements that set both hit and t, such as "
                               "'t = f(o, d, c, r); hit = t > t_min'");
    }
}

void kernel_option_cflags(struct options *options, const char *value) {
    set_for_sources(options, "--cflags", COMPILED | SHADERS,
                    offsetof(struct kernel_request, cflags), value);
}

void kernel_option_compiler(struct options *options, const char *value) {
    set_for_sources(options, "--compiler", COMPILED, offsetof(struct kernel_request, compiler),
                    value);
}

void kernel_option_device(struct options *options, const char *value) {
    set_for_files(options, "--device", SHADERS, offsetof(struct kernel_request, device), value);
    options->kernels.device = value;
}

void kernel_option_hang_after(struct options *options, const char *value) {
    options->kernels.hang_seconds =
        (int)count_of_option("--hang-after", value, 1, MAX_HANG_SECONDS);
}
