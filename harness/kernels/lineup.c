#include "harness/kernels/lineup.h"

#include "harness/kernels/users/common/tokens.h"
#include "harness/kernels/users/user_kernel.h"
#include "harness/kernels/users/ways.h"
#include "reports/base/fail.h"
#include "reports/base/text.h"

#include <stdlib.h>

static bool asks_for_all(const struct kernel_request *request) {
    return strcmp(request->what, "all") == 0;
}

static int find_result(const struct kernel_choice *choice, const char *name) {
    for (int i = 0; i < choice->result_count; i++) {
        if (strcmp(choice->result[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static void add_option(struct text *options, const char *option, const char *value) {
    if (value != nullptr) {
        text_add_format(options, "%s%s ", options->length > 0 ? " " : "", option);
        text_add_shell_word(options, value);
    }
}

static char *options_of(const struct kernel_request *request, const char *what) {
    struct text options = {};
    add_option(&options, request->option != nullptr ? request->option : "--kernel", what);
    add_option(&options, "--call", request->call);
    add_option(&options, "--cflags", request->cflags);
    add_option(&options, "--compiler", request->compiler);
    add_option(&options, "--device", request->device);
    for (int i = 0; i < request->uniform_count; i++) {
        add_option(&options, "--uniform", request->uniform[i]);
    }
    add_option(&options, "--contract", request->contract);
    add_option(&options, "--name", request->name);
    return options.bytes;
}

static void add_kernel(struct lineup *lineup, const struct kernel_request *request,
                       const char *own_name, struct kernel kernel) {
    kernel.name = string_copy(request->name != nullptr ? request->name : own_name);
    for (int i = 0; i < lineup->count; i++) {
        if (strcmp(lineup->kernel[i].name, kernel.name) == 0) {
            fail(STATUS_BAD_INPUT,
                 "--kernel: two kernels are called '%s'; give one of them a --name", kernel.name);
        }
    }
    if (lineup->count == MAX_KERNELS) {
        fail(STATUS_BAD_INPUT, "--kernel: more than the limit of %d kernels", MAX_KERNELS);
    }
    if (request->contract != nullptr) {
        contract_parse(request->contract, &kernel.contract);
    }
    kernel.shape = lineup->shape;
    kernel.precision = lineup->precision;
    lineup->kernel[lineup->count++] = kernel;
}

static void add_formula(struct lineup *lineup, const struct kernel_request *request,
                        const struct formula *formula) {
    add_kernel(lineup, request, formula->name,
               (struct kernel){.options = options_of(request, formula->name),
                               .contract = formula->contract,
                               .driver = &builtin_driver,
                               .depth = 1,
                               .formula = formula});
}

static void add_result(struct lineup *lineup, const struct kernel_request *request,
                       const struct kernel_choice *choice, int column) {
    // No command can ask the other program again. A built-in kernel carries the contract instead.
    struct contract contract = {};
    char *options =
        request->contract != nullptr && contract_parse(request->contract, &contract)
            ? string_format("--kernel stable --contract %s", contract_text(contract).text)
            : string_copy("");
    add_kernel(lineup, request, choice->result[column],
               (struct kernel){.options = options,
                               .driver = &result_column_driver,
                               .depth = 1,
                               .result_column = column});
}

// A call that does not name a bound may not know it.
static enum taken_bounds bounds_named_in(const char *call) {
    bool has_min = call == nullptr || tokens_include(call, "t_min");
    bool has_max = call == nullptr || tokens_include(call, "t_max");
    return has_min ? (has_max ? BOUNDS_BOTH : BOUNDS_MIN) : has_max ? BOUNDS_MAX : BOUNDS_NONE;
}

static void add_users_code(struct lineup *lineup, const struct kernel_choice *choice,
                           const struct way *way, struct kernel_request request) {
    if (way->complete != nullptr) {
        way->complete(&request, choice);
    }
    char *own_name = way->default_name(request.what);
    struct kernel kernel = {.shape = lineup->shape,
                            .precision = lineup->precision,
                            .contract.bounds = bounds_named_in(request.call),
                            .options = options_of(&request, request.what)};
    if (user_kernel_load(&kernel, request.name != nullptr ? request.name : own_name, choice,
                         &request)) {
        add_kernel(lineup, &request, own_name, kernel);
    } else {
        free(kernel.options);
    }
    free(own_name);
}

// A result column takes the place of a built-in kernel of the same name.
static void add_formulas(struct lineup *lineup, const struct kernel_choice *choice,
                         const struct kernel_request *request, bool defaults_only) {
    const struct formula_table *table = formula_table(lineup->precision, choice->vector_set);
    for (int i = 0; i < table->count; i++) {
        const struct formula *formula = table->formula[i];
        if (formula->shape == lineup->shape->id && (formula->is_default || !defaults_only) &&
            find_result(choice, formula->name) < 0) {
            add_formula(lineup, request, formula);
        }
    }
}

static void add_request(struct lineup *lineup, const struct kernel_choice *choice,
                        const struct kernel_request *request) {
    int column = request->option == nullptr ? find_result(choice, request->what) : -1;
    const struct formula *formula = formula_find(
        formula_table(lineup->precision, choice->vector_set), lineup->shape, request->what);
    const struct way *way = way_of(request);
    if (column >= 0) {
        add_result(lineup, request, choice, column);
    } else if (way != nullptr) {
        add_users_code(lineup, choice, way, *request);
    } else if (asks_for_all(request)) {
        add_formulas(lineup, choice, request, false);
    } else if (formula != nullptr) {
        add_formula(lineup, request, formula);
    }
}

struct lineup *lineup_new(const struct kernel_choice *choice, const struct shape *shape,
                          enum precision precision) {
    struct lineup *lineup = allocate(1, sizeof *lineup);
    lineup->shape = shape;
    lineup->precision = precision;
    const struct kernel_request plain = {};
    bool names_a_result = false;
    for (int i = 0; i < choice->count; i++) {
        names_a_result |= find_result(choice, choice->request[i].what) >= 0;
    }
    for (int column = 0; column < choice->result_count && !names_a_result; column++) {
        add_result(lineup, &plain, choice, column);
    }
    if (choice->count == 0) {
        add_formulas(lineup, choice, &plain, true);
    }
    for (int i = 0; i < choice->count; i++) {
        add_request(lineup, choice, &choice->request[i]);
    }
    return lineup;
}

static bool is_built_in_for(const char *name, unsigned shapes, unsigned precisions) {
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        for (enum shape_id id = 0; id < SHAPES; id++) {
            if ((shapes >> id & precisions >> precision & 1) != 0 &&
                formula_find(formula_table(precision, VECTOR_GENERIC), shape_at(id), name) !=
                    nullptr) {
                return true;
            }
        }
    }
    return false;
}

void kernel_choice_check(const struct kernel_choice *choice, unsigned shapes, unsigned precisions) {
    for (int i = 0; i < choice->count; i++) {
        const char *what = choice->request[i].what;
        if (asks_for_all(&choice->request[i]) || find_result(choice, what) >= 0 ||
            is_built_in_for(what, shapes, precisions)) {
            continue;
        }
        if (way_of(&choice->request[i]) != nullptr) {
            user_kernel_check(choice, &choice->request[i], shapes, precisions);
            continue;
        }
        if (strpbrk(what, "./") != nullptr) {
            fail(STATUS_BAD_INPUT, "--kernel: expected '%s' to end in %s", what, ways_endings(0));
        }
        fail(STATUS_BAD_INPUT, "--kernel: '%s' is %s; 'rayulp list' shows the kernels", what,
             is_built_in_for(what, shapes, ~0U) ? "not built for this precision"
             : is_built_in_for(what, ~0U, ~0U)  ? "for another shape"
                                                : "not the name of a kernel");
    }
}

struct lineup *lineup_of_all(const struct kernel_choice *choice, const struct shape *shape,
                             enum precision precision) {
    kernel_choice_check(choice, 1U << shape->id, 1U << precision);
    return lineup_new(choice, shape, precision);
}
