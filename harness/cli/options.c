#include "harness/cli/options.h"

#include "harness/cli/kernel_options.h"
#include "harness/cli/shared_options.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/base/progress.h"
#include "reports/csv/case_text.h"

#include <getopt.h>
#include <omp.h>
#include <stdlib.h>

// What getopt_long returns for the option at index i of each list.
constexpr int SHARED_CODE = 256;
constexpr int OWN_CODE = 512;
constexpr int MAX_OPTIONS = 64;

uint64_t count_of_option(const char *option, const char *text, uint64_t least, uint64_t most) {
    uint64_t count = 0;
    if (!count_read(text, &count) || count < least || count > most) {
        fail(STATUS_BAD_INPUT, "%s: got '%s'; expected a whole number from %s to %s", option, text,
             count_grouped(least).text, count_grouped(most).text);
    }
    return count;
}

static struct option long_option(const struct option_help *help, int code) {
    return (struct option){help->name, help->value != nullptr ? required_argument : no_argument,
                           nullptr, code};
}

static void list_options(const struct command *command, struct option *list) {
    *list++ = (struct option){"help", no_argument, nullptr, 'h'};
    for (int i = 0; shared_options[i].help.name != nullptr; i++) {
        if ((command->shared & shared_options[i].taken_by) != 0) {
            *list++ = long_option(&shared_options[i].help, SHARED_CODE + i);
        }
    }
    for (int i = 0; i < MAX_OWN_OPTIONS && command->own[i].name != nullptr; i++) {
        *list++ = long_option(&command->own[i], OWN_CODE + i);
    }
    *list = (struct option){};
}

static void fail_audit(const struct ray_case *one) {
    struct text command = {};
    case_add_explain_command(&command, one, "");
    fail(STATUS_TROUBLE,
         "the audit failed: the filter and MPFR differ on a ray. This is a bug in rayulp, which "
         "--oracle mpfr avoids. Please report it with: %s",
         command.bytes);
}

static struct options *default_options(const struct command *command, int argc, char **argv) {
    struct options *options = allocate(1, sizeof *options);
    options->command = command;
    options->started = seconds_now();
    options->seed = 1;
    options->shard = (struct shard){1, 1};
    options->kernels.vector_set = vector_set_widest();
    options->engine.pipeline = pipeline_default_settings(options->kernels.vector_set);
    options->engine.pipeline.observer = (struct observer){progress_add, fail_audit};
    options->engine.threads =
        omp_get_max_threads() < MAX_THREADS ? omp_get_max_threads() : MAX_THREADS;
    struct text line = {};
    text_add(&line, "rayulp");
    for (int i = 0; i < argc; i++) {
        text_add(&line, " ");
        text_add_shell_word(&line, argv[i]);
    }
    options->command_line = line.bytes;
    return options;
}

// From --t-min and --t-max, or the words t_min= and t_max=. A bad one is refused where it is used.
static void promise_bounds(struct options *options) {
    const char *text[2] = {options->t_min, options->t_max};
    static const char *const words[2] = {"t_min=", "t_max="};
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < options->operand_count; i++) {
            if (strncmp(options->operand[i], words[end], strlen(words[end])) == 0) {
                text[end] = options->operand[i] + strlen(words[end]);
            }
        }
        for (enum precision precision = 0; precision < PRECISIONS && text[end] != nullptr;
             precision++) {
            (void)number_read(text[end], precision,
                              &options->engine.pipeline.bounds[precision][end]);
        }
    }
}

struct options *options_parse(const struct command *command, int argc, char **argv) {
    struct options *options = default_options(command, argc, argv);
    struct option list[MAX_OPTIONS];
    list_options(command, list);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", list, nullptr)) != -1;) {
        if (code >= OWN_CODE) {
            options->own[code - OWN_CODE] = optarg != nullptr ? optarg : "";
        } else if (code >= SHARED_CODE) {
            shared_options[code - SHARED_CODE].apply(options, optarg);
        } else if (code == 'h') {
            options->wants_help = true;
        } else {
            const char letter[] = {'-', (char)optopt, '\0'};
            fail(STATUS_BAD_INPUT, "%s: %s; see 'rayulp %s --help'",
                 optopt > 0 && optopt < SHARED_CODE ? letter : argv[optind - 1],
                 code == ':'             ? "expected a value"
                 : optopt >= SHARED_CODE ? "takes no value"
                                         : "unknown or ambiguous option",
                 command->name);
        }
    }
    options->operand_count = argc - optind;
    options->operand = argv + optind;
    promise_bounds(options);
    kernel_options_check(options);
    if (command->operands == nullptr && options->operand_count > 0) {
        fail(STATUS_BAD_INPUT,
             "'%s' is not an option, and %s takes nothing else; see 'rayulp %s --help'",
             options->operand[0], command->name, command->name);
    }
    return options;
}

void options_free(struct options *options) {
    for (int i = 0; i < options->kernels.count; i++) {
        free(options->kernels.request[i].what);
    }
    free(options->command_line);
    free(options);
}

const char *option_text(const struct options *options, const char *name) {
    for (int i = 0; i < MAX_OWN_OPTIONS && options->command->own[i].name != nullptr; i++) {
        if (strcmp(options->command->own[i].name, name) == 0) {
            return options->own[i];
        }
    }
    abort(); // the command asked for an option that it does not list
}

uint64_t option_count(const struct options *options, const char *name, uint64_t otherwise,
                      uint64_t most) {
    const char *text = option_text(options, name);
    char *option = string_format("--%s", name);
    uint64_t count = text != nullptr ? count_of_option(option, text, 1, most) : otherwise;
    free(option);
    return count;
}

double option_number(const struct options *options, const char *name, double otherwise) {
    const char *text = option_text(options, name);
    double x = otherwise;
    const char *fault = text != nullptr ? number_read(text, PRECISION_F64, &x) : nullptr;
    if (fault != nullptr) {
        fail(STATUS_BAD_INPUT, "--%s: '%s' %s; expected a finite number", name, text, fault);
    }
    if (text != nullptr && !isfinite(x)) {
        fail(STATUS_BAD_INPUT, "--%s: got '%s'; expected a finite number", name, text);
    }
    return x;
}

double option_within(const struct options *options, const char *name, double otherwise,
                     double least, double most) {
    double x = option_number(options, name, otherwise);
    if (option_text(options, name) != nullptr && (x < least || x > most)) {
        fail(STATUS_BAD_INPUT, "--%s: got '%s'; expected a number from %g to %g", name,
             option_text(options, name), least, most);
    }
    return x;
}
