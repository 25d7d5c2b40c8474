#include "harness/analyses/explain/explain_kernels.h"
#include "harness/analyses/explain/explain_truth.h"
#include "harness/analyses/explain/explain_typed.h"
#include "harness/cli/scene_words.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static void print_case(const struct ray_case *one) {
    struct text out = {};
    // The interval is always there, so that the rows of any two cases of a shape fit one file.
    case_add_header(&out, one->shape, true);
    csv_end_row(&out);
    case_add_cells(&out, one, true);
    csv_end_row(&out);
    stdout_write(&out);
    text_free(&out);
}

// The kernels' contract if they all have the same one, and else the default.
static struct contract common_contract(const struct lineup *lineup) {
    for (int i = 1; i < lineup->count; i++) {
        if (!contract_equal(contract_meaning(lineup->kernel[i].contract),
                            contract_meaning(lineup->kernel[0].contract))) {
            return (struct contract){};
        }
    }
    return contract_meaning(lineup->kernel[0].contract);
}

// The numbers in the word that sets this group; nullptr if none does.
static const char *numbers_of_group(const struct options *options, const char *name) {
    size_t length = strlen(name);
    for (int i = 0; i < options->operand_count; i++) {
        const char *word = options->operand[i];
        if (strncmp(word, name, length) == 0 && word[length] == '=') {
            return word + length + 1;
        }
    }
    return nullptr;
}

// Nobody types so many digits. Those that rayulp prints for a number stand for that very number.
static bool was_printed(const char *text, double x) {
    struct number_text printed = number_exact(x);
    size_t length = strcspn(text, ",");
    int digits = 0;
    for (const char *c = printed.text + strspn(printed.text, "-0."); *c != '\0' && *c != 'e'; c++) {
        digits += *c != '.';
    }
    return digits >= DBL_DIG && length == strlen(printed.text) &&
           strncmp(text, printed.text, length) == 0;
}

// For words that scene_words_read has accepted.
static struct typed_numbers typed_numbers_of(const struct options *options,
                                             const struct ray_case *one) {
    const struct shape *shape = one->shape;
    struct typed_numbers typed = {
        .text = {[COLUMN_T_MIN] = options->t_min, [COLUMN_T_MAX] = options->t_max}};
    for (int first = 0; first < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, first);
        const char *next = numbers_of_group(options, group.name);
        for (int i = 0; i < group.count && next != nullptr; i++) {
            typed.text[first + i] = next;
            next += strcspn(next, ",") + 1;
        }
        first += group.count;
    }
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (typed.text[column] != nullptr && strcspn(typed.text[column], ",") > MAX_TYPED_LENGTH) {
            fail(STATUS_BAD_INPUT, "%s is written with over %d characters",
                 shape_case_column(shape, column)->name, MAX_TYPED_LENGTH);
        }
        if (typed.text[column] != nullptr && was_printed(typed.text[column], one->value[column])) {
            typed.text[column] = nullptr;
        }
    }
    return typed;
}

static int explain(const struct options *options) {
    struct scene_words words = scene_words_read(options);
    scene_words_need(&words, COLUMN_O);
    if (option_text(options, "csv") != nullptr) {
        print_case(&words.one);
        return STATUS_DONE;
    }
    struct typed_numbers typed = typed_numbers_of(options, &words.one);
    struct kernel_choice choice = options->kernels;
    char all[] = "all";
    if (choice.count == 0) {
        choice.request[choice.count++].what = all;
    }
    struct lineup *lineup = lineup_of_all(&choice, words.one.shape, words.one.precision);
    struct pool *pool = pool_new(&options->engine, lineup);
    struct cases *cases = allocate(1, sizeof *cases);
    cases_append(cases, &words.one, 1);
    const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), cases);

    double t = explain_truth(judged, common_contract(lineup));
    explain_typed(&words.one, &typed, common_contract(lineup), lineup);
    explain_kernels(judged, lineup, options->kernels.count > 0 ? lineup->count : 1, t);
    free(cases);
    pool_free(pool, nullptr);
    return STATUS_DONE;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "o=X,Y,Z d=X,Y,Z c=X,Y,Z r=R",
    .summary = "show why one ray goes wrong, step by step",
    .details = "Shows the truth for one ray, how much of it rounding the inputs could change, and\n"
               "each kernel's answer. It traces the built-in kernels that --kernel names, or else\n"
               "naive, and marks the step where the answer was lost. Other shapes take the words\n"
               "p= n= w= m= u= slope= width= q= a= b= lo= hi= ra= rb=, for the columns that\n"
               "'rayulp list' shows.\n\n"
               "  rayulp explain o=0,0,0 d=0,0,1 c=0,0.7,12000 r=0.5\n"
               "  rayulp explain o=0,0.001,0 d=1,-5e-7,0 p=0,0,0 n=0,1,0\n"
               "  rayulp explain o=0.1,0.9,5 d=0,0,-1 a=0,0,0 b=1,0,0 c=0,1,0",
    .shared = TAKES_SCENE | TAKES_ENGINE,
    .own = {{"csv", nullptr, "print only the case, as a file for solve or run --input"}},
    .run = explain,
};
