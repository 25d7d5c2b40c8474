#include "harness/analyses/explain/explain_truth.h"

#include "harness/analyses/explain/explain_crossings.h"
#include "harness/rays/shape_words.h"
#include "reference/exact_steps.h"
#include "reference/floor/floor.h"
#include "reference/pick.h"
#include "reports/base/fail.h"
#include "reports/csv/case_text.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int LINE_WIDTH = 92;

struct number_text exact_text(enum precision precision, long double x) {
    struct number_text number = {"none"};
    if (!isnan(x)) {
        snprintf(number.text, sizeof number.text, "%.*Lg", format_of(precision)->digits, x);
    }
    return number;
}

double direction_length(const struct ray_case *one) {
    const double *d = &one->value[COLUMN_D];
    return hypot(hypot(d[0], d[1]), d[2]);
}

void paragraph_print(struct text *text, int indent) {
    for (const char *rest = text_string(text); *rest != '\0'; rest += strspn(rest, " ")) {
        size_t length = strcspn(rest, " ");
        for (size_t end = length; end <= (size_t)(LINE_WIDTH - indent); end++) {
            length = rest[end] == ' ' || rest[end] == '\0' ? end : length;
            if (rest[end] == '\0') {
                break;
            }
        }
        printf("%*s%.*s\n", indent, "", (int)length, rest);
        rest += length;
    }
    text_free(text);
}

// Up to three numbers in decimal, and under them in hex.
static void add_numbers(struct terminal_table *table, const char *name, const double *x,
                        int count) {
    terminal_table_add(table, "%s", name);
    for (int i = 0; i < 3; i++) {
        terminal_table_add(table, "%s", i < count ? number_exact(x[i]).text : "");
    }
    terminal_table_add_row(table, "");
    for (int i = 0; i < count; i++) {
        terminal_table_add(table, "%a", x[i]);
    }
    for (int i = count; i < 3; i++) {
        terminal_table_add_row(table, "");
    }
}

static void print_inputs(const struct ray_case *one) {
    printf("The %s and ray, as rounded to %s:\n", one->shape->name, precision_name(one->precision));
    struct terminal_table table = {.align = "llll"};
    bool shows_interval = !case_has_default_interval(one->value);
    for (int column = 0; column < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, column);
        bool is_shown = shows_interval || !column_is_bound(column);
        for (int i = 0; i < group.count && is_shown; i += 3) {
            add_numbers(&table, i == 0 ? group.name : "", &one->value[column + i],
                        group.count - i < 3 ? group.count - i : 3);
        }
        column += group.count;
    }
    terminal_table_print(&table);
}

static void print_form(const struct ray_case *one, const struct crossing_columns *roots) {
    struct exact_steps exact = exact_steps(one);
    printf("\nExactly, a t^2 + 2 h t + k = 0 has\n");
    struct terminal_table table = {.align = "ll"};
    const char *const names[] = {"a", "h", "k", "D = h^2 - a k"};
    const long double values[] = {exact.a, exact.h, exact.k, exact.discriminant};
    for (int i = 0; i < COUNT_OF(names); i++) {
        terminal_table_add(&table, "%s", names[i]);
        terminal_table_add(&table, "%s", exact_text(PRECISION_F64, values[i]).text);
    }
    double lower = roots->t[0][0];
    double upper = roots->t[1][0];
    terminal_table_add(&table, "root%s", isnan(upper) && !isnan(lower) ? "" : "s");
    terminal_table_add(&table, "%s%s%s",
                       (roots->flags[0] & LINE_IS_CONTAINED) != 0 ? "every t"
                       : isnan(lower)                             ? "none"
                                                                  : number_exact(lower).text,
                       isnan(upper) ? "" : " and ", isnan(upper) ? "" : number_exact(upper).text);
    terminal_table_print(&table);
}

bool ray_is_left_open(const struct judged_batch *judged, struct contract contract) {
    struct pick pick = contract_pick(contract, (lane_bits){judged->crossings.flags[0]});
    return is_left_open(contract, (lane_bits){judged->crossings.flags[0]}, &pick)[0] != 0;
}

static bool only_touches(uint64_t flags) {
    return crossing_has(flags, 0, CROSSING_IS_TOUCH) &&
           (crossing_has(flags, 1, CROSSING_IS_TOUCH) || !crossing_has(flags, 1, CROSSING_EXISTS));
}

static void add_truth(struct text *out, const struct judged_batch *judged,
                      const struct truths *truths) {
    enum truth truth = truth_of(&judged->crossings, truths, 0);
    text_add(out, truth_name(truth));
    if (truth == TRUTH_INVALID) {
        struct ray_case one = cases_get(judged->cases, 0);
        text_add_format(out, ": %s. The right answer is a miss.", invalid_case_reason(&one));
    } else if (truth == TRUTH_CONTAINED) {
        text_add(out, ". The ray lies in the surface, so no answer is judged.");
    } else if (truth == TRUTH_MISS) {
        bool is_passed_over =
            truths->contract.touch == TOUCH_MISS && only_touches(judged->crossings.flags[0]);
        text_add(out, isnan(judged->crossings.t[0][0]) ? "."
                      : is_passed_over ? ". The line only touches the shape, which does not count."
                      : shape_is_bounded(judged->cases->shape)
                          ? ". No crossing in the interval counts."
                          : ". No root in the interval counts.");
    } else {
        text_add_format(out, " at t = %s.", number_exact(truths->t[0]).text);
        if (ray_is_left_open(judged, truths->contract)) {
            text_add(out, " The contract leaves open whether that counts.");
        } else if (row_set_has(&truths->unjudged, 0)) {
            text_add_format(out, " That is out of %s's range, so no answer is judged.",
                            precision_name(judged->cases->precision));
        }
    }
}

static void print_floor(const struct ray_case *one, struct contract contract, double t) {
    struct input_floor floor = exact_floor(one, contract);
    struct text out = {};
    text_add(&out, "Input floor: moving the inputs by half an ulp ");
    if (!isnan(t) && !isnan(floor.shift)) {
        text_add_format(&out, "moves t by %s (%s ulp", number_brief(floor.shift).text,
                        number_brief(floor.ulps).text);
        if (t != 0 && floor.shift >= 1e-4 * fabs(t)) {
            text_add_format(&out, ", %s%% of t", number_brief(100 * floor.shift / fabs(t)).text);
        }
        text_add(&out, "), and ");
    }
    text_add_format(&out, "%s make it a %s.", floor.can_flip ? "can" : "does not",
                    isnan(t) ? "hit" : "miss");
    paragraph_print(&out, 0);
}

double explain_truth(const struct judged_batch *judged, struct contract contract) {
    struct ray_case one = cases_get(judged->cases, 0);
    struct truths *truths = allocate(1, sizeof *truths);
    truths_find_generic(judged->cases, &judged->crossings, contract, truths);
    print_inputs(&one);
    if (!case_is_invalid(&one) && shape_is_bounded(one.shape)) {
        struct crossings crossings = crossings_get(&judged->crossings, 0);
        explain_crossings(&one, &crossings);
    } else if (!case_is_invalid(&one)) {
        print_form(&one, &judged->crossings);
    }
    struct text out = {};
    bool is_usual = contract_equal(contract, (struct contract){});
    text_add_format(&out, "Truth%s%s: ", is_usual ? "" : " under ",
                    is_usual ? "" : contract_text(contract).text);
    add_truth(&out, judged, truths);
    putchar('\n');
    paragraph_print(&out, 0);
    if (!case_is_invalid(&one) && !row_set_has(&truths->unjudged, 0)) {
        print_floor(&one, contract, truths->t[0]);
    }
    double t = truths->t[0];
    free(truths);
    return t;
}
