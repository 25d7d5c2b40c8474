#include "harness/cli/kernel_options.h"

#include "harness/kernels/users/common/tokens.h"
#include "harness/kernels/users/program/program.h"
#include "harness/kernels/users/ways.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <unistd.h>

constexpr int MAX_HANG_SECONDS = 86400;

static void add_request(struct options *options, const char *what) {
    if (options->kernels.count == MAX_KERNELS) {
        fail(STATUS_BAD_INPUT, "--kernel: more than the limit of %d kernels", MAX_KERNELS);
    }
    options->kernels.request[options->kernels.count++].what = string_copy(what);
}

void kernel_option_kernel(struct options *options, const char *value) {
    options->kernel_list_start = options->kernels.count;
    char *copy = string_copy(value);
    if (way_of(&(struct kernel_request){.what = copy}) != nullptr && access(value, F_OK) == 0) {
        add_request(options, value); // any comma is part of its path
        free(copy);
        return;
    }
    for (char *rest = copy, *what; (what = strsep(&rest, ",")) != nullptr;) {
        add_request(options, what + strspn(what, " "));
    }
    free(copy);
}

void kernel_option_program(struct options *options, const char *value) {
    options->kernel_list_start = options->kernels.count;
    add_request(options, value);
    options->kernels.request[options->kernel_list_start].option = PROGRAM_OPTION;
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
             "--contract: '%s' is not a contract; expected any of " CONTRACT_TERMS
             ", joined by commas",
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
    if (!kernel_name_is_sound(value)) {
        fail(STATUS_BAD_INPUT, "--name: expected one line of text, with no space at either end");
    }
    for (int i = latest_requests(options, "--name"); i < options->kernels.count; i++) {
        options->kernels.request[i].name = value;
    }
}

static bool takes(const struct kernel_request *request, enum way_option option) {
    const struct way *way = way_of(request);
    return way != nullptr && (way->takes & option) != 0;
}

// Sets the string at `field` in each of the latest requests that takes the option.
static void set_where_taken(struct options *options, const char *option, enum way_option which,
                            size_t field, const char *value) {
    for (int i = options->kernel_list_start; i < options->kernels.count; i++) {
        struct kernel_request *request = &options->kernels.request[i];
        const char **setting = (const char **)((char *)request + field);
        if (!takes(request, which)) {
            continue;
        }
        if (*setting != nullptr) {
            fail(STATUS_BAD_INPUT, "%s is given twice for %s", option, request->what);
        }
        *setting = value;
    }
}

static void check_taken(const struct options *options, const char *option, enum way_option which) {
    int first = latest_requests(options, option);
    for (int i = first; i < options->kernels.count; i++) {
        if (takes(&options->kernels.request[i], which)) {
            return;
        }
    }
    if (options->kernels.request[first].option != nullptr) {
        fail(STATUS_BAD_INPUT, "%s is for a --kernel that is a %s file, and not for %s", option,
             ways_endings(which), options->kernels.request[first].option);
    }
    fail(STATUS_BAD_INPUT, "%s applies to the --kernel before it, and '%s' is not a %s file",
         option, options->kernels.request[first].what, ways_endings(which));
}

static void set_or_refuse(struct options *options, const char *option, enum way_option which,
                          size_t field, const char *value) {
    check_taken(options, option, which);
    set_where_taken(options, option, which, field, value);
}

void kernel_option_call(struct options *options, const char *value) {
    set_or_refuse(options, "--call", WAY_CALL, offsetof(struct kernel_request, call), value);
}

void kernel_options_check(const struct options *options) {
    for (int i = 0; i < options->kernels.count; i++) {
        const struct kernel_request *request = &options->kernels.request[i];
        struct contract contract = {};
        if (request->contract != nullptr) {
            contract_parse(request->contract, &contract);
        }
        if (request->call != nullptr &&
            !(tokens_include(request->call, "hit") &&
              (contract.judges_only_hit || tokens_include(request->call, "t")))) {
            fail(STATUS_BAD_INPUT,
                 "--call: expected statements that set both hit and t, such as "
                 "'t = f(o, d, c, r); hit = t > t_min'. With --contract answer=hit, hit is enough");
        }
    }
}

void kernel_option_cflags(struct options *options, const char *value) {
    set_or_refuse(options, "--cflags", WAY_CFLAGS, offsetof(struct kernel_request, cflags), value);
}

void kernel_option_compiler(struct options *options, const char *value) {
    set_or_refuse(options, "--compiler", WAY_COMPILER, offsetof(struct kernel_request, compiler),
                  value);
}

void kernel_option_device(struct options *options, const char *value) {
    set_where_taken(options, "--device", WAY_DEVICE, offsetof(struct kernel_request, device),
                    value);
    options->kernels.device = value;
}

static void add_uniform(struct kernel_request *request, const char *setting, int name_length) {
    for (int i = 0; i < request->uniform_count; i++) {
        if (strncmp(request->uniform[i], setting, (size_t)name_length + 1) == 0) {
            fail(STATUS_BAD_INPUT, "--uniform %.*s is given twice for %s", name_length, setting,
                 request->what);
        }
    }
    if (request->uniform_count == MAX_UNIFORMS) {
        fail(STATUS_BAD_INPUT, "--uniform: more than the limit of %d for a kernel", MAX_UNIFORMS);
    }
    request->uniform[request->uniform_count++] = setting;
}

void kernel_option_uniform(struct options *options, const char *value) {
    check_taken(options, "--uniform", WAY_UNIFORM);
    int length = (int)strcspn(value, "= ");
    if (token_next(value).kind != TOKEN_NAME || value[length] != '=' || value[length - 1] == ']') {
        fail(STATUS_BAD_INPUT,
             "--uniform: got '%s'; expected NAME=VALUE, or NAME=X,Y,Z for a whole vector, matrix "
             "or array",
             value);
    }
    for (int i = options->kernel_list_start; i < options->kernels.count; i++) {
        if (takes(&options->kernels.request[i], WAY_UNIFORM)) {
            add_uniform(&options->kernels.request[i], value, length);
        }
    }
}

void kernel_option_hang_after(struct options *options, const char *value) {
    options->kernels.hang_seconds =
        (int)count_of_option("--hang-after", value, 1, MAX_HANG_SECONDS);
}
