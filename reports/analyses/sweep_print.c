#include "reports/analyses/sweep.h"
#include "reports/base/fail.h"
#include "reports/terminal/terminal_plot.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int KERNELS_A_TABLE = 3;

static struct number_text severity_text(double log_severity) {
    return number_brief(exp2(log_severity));
}

static struct number_text percent_text(double share) {
    struct number_text number;
    snprintf(number.text, sizeof number.text, "%.6g%%", 100 * share);
    return number;
}

static void add_figures(struct terminal_table *table, struct sweep_figures figures) {
    terminal_table_add(table, "  %s",
                       isnan(sweep_measure_of(figures, MEASURE_WRONG))
                           ? "-"
                           : share_brief(figures.wrong, figures.judged).text);
    terminal_table_add(table, "%s",
                       isnan(figures.p99_ulp) ? "-" : number_brief(figures.p99_ulp).text);
}

// For kernels that have one floor.
static void print_table(const struct sweep *sweep, int first, int count) {
    char align[2 * (KERNELS_A_TABLE + 2) + 1] = "";
    memset(align, 'r', 2 * (size_t)(count + 2));
    struct terminal_table table = {.align = align};
    terminal_table_add_row(&table, "||floor|");
    for (int i = 0; i < count; i++) {
        terminal_table_add(&table, "%s", sweep->step[0].group->kernel[first + i].name);
        terminal_table_add_row(&table, "");
    }
    terminal_table_add_row(&table, "from|to|in doubt|ulp");
    for (int i = 0; i < count; i++) {
        terminal_table_add_row(&table, "wrong|ulp");
    }
    for (const struct sweep_step *step = sweep->step; step < sweep->step + sweep->step_count;
         step++) {
        terminal_table_add(&table, "%s", severity_text(step->severity.lo).text);
        terminal_table_add(&table, "%s", severity_text(step->severity.hi).text);
        add_figures(&table, step->floor[sweep->faces[first]]);
        for (int i = 0; i < count; i++) {
            add_figures(&table, sweep_figures(sweep, step, first + i));
        }
    }
    terminal_table_print(&table);
    putchar('\n');
}

static void print_tables(const struct sweep *sweep, int kernel_count) {
    for (int first = 0, end = 0; first < kernel_count; first = end) {
        while (end < kernel_count && end - first < KERNELS_A_TABLE &&
               sweep->faces[end] == sweep->faces[first]) {
            end++;
        }
        print_table(sweep, first, end - first);
    }
    puts(
        "wrong: false hits, false misses, wrong roots and non-finite hits. ulp: 99% of hits are\n"
        "within this. floor: what moving the inputs by half an ulp does to the true answer; a ray\n"
        "is in doubt if that can turn a hit into a miss or back. -: no hit to measure.\n");
}

static char mark_of(int kernel) {
    static const char marks[MAX_KERNELS + 1] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789#@";
    return marks[kernel];
}

static void print_plot(const struct sweep *sweep, int kernel_count, enum sweep_measure measure) {
    struct plot_series series[MAX_KERNELS + 1];
    double *values =
        allocate((size_t)(kernel_count + 1) * (size_t)sweep->step_count, sizeof(double));
    for (int i = 0; i <= kernel_count; i++) {
        double *y = values + (size_t)i * (size_t)sweep->step_count;
        for (int step = 0; step < sweep->step_count; step++) {
            y[step] = sweep_measure_of(
                sweep_figures(sweep, &sweep->step[step], i == 0 ? THE_FLOOR : i - 1), measure);
        }
        series[i] = (struct plot_series){(char)(i == 0 ? '.' : mark_of(i - 1)), y};
    }
    bool is_share = measure == MEASURE_WRONG;
    printf("%s against %s\n", is_share ? "Wrong rays" : "Error in ulps (99%)", sweep->severity);
    struct number_text first = severity_text(sweep->step[0].severity.lo);
    struct number_text last = severity_text(sweep->step[sweep->step_count - 1].severity.hi);
    terminal_plot_print(&(struct terminal_plot){
        .step_count = sweep->step_count,
        .series_count = kernel_count + 1,
        .series = series,
        .base = is_share ? 10 : 2,
        .limit = sweep->tolerance[measure],
        .name_of = is_share ? percent_text : number_brief,
        .first_x = first.text,
        .last_x = last.text,
    });
    free(values);
}

static void print_legend(const struct group *group) {
    for (int kernel = 0; kernel < group->kernel_count; kernel++) {
        printf("%s  %c %s", kernel > 0 && kernel % 5 == 0 ? "\n" : "", mark_of(kernel),
               group->kernel[kernel].name);
    }
    puts("\n  * several  . floor  - tolerance\n");
}

// To two digits, rounded into the safe range.
static struct number_text limit_text(double x, double (*inward)(double)) {
    double unit = pow(10, floor(log10(x)) - 1);
    return number_brief(inward(x / unit) * unit);
}

// nullptr if the end needs no remark.
static const char *doubt_at(enum sweep_end end) {
    return end == END_UNSURE     ? "the sample is too small to tell"
           : end == END_UNTESTED ? "there are too few hits to tell"
                                 : nullptr;
}

// `way` is 1 for the range's hard end, and -1 for its easy one.
static struct number_text length_text(const struct sweep *sweep, double log_severity, int way) {
    return limit_text(sweep->size * exp2(sweep->length_power * log_severity),
                      sweep->length_power * way > 0 ? floor : ceil);
}

static void add_range(struct text *out, const struct sweep *sweep, struct safe_range safe) {
    struct edges range = safe.severity;
    if (isnan(range.hi) && safe.below == END_BROKEN) {
        text_add_format(out, ": not met even at %s %s", sweep->severity,
                        severity_text(sweep->is_two_sided ? 0 : sweep->step[0].severity.lo).text);
    } else if (isnan(range.hi) && safe.above == END_BROKEN) {
        text_add(out, ": not met even where the rays begin to hit");
    } else if (isnan(range.hi)) {
        text_add_format(out, ": not shown, since %s", doubt_at(safe.above));
    } else if (safe.below == END_OF_SWEEP && safe.above == END_OF_SWEEP) {
        text_add_format(out, " at every %s tried", sweep->severity);
    } else if (sweep->is_two_sided || safe.below != END_OF_SWEEP) {
        text_add_format(out, " from %s %s to %s", sweep->severity,
                        limit_text(exp2(range.lo), ceil).text,
                        limit_text(exp2(range.hi), floor).text);
        if (sweep->length != nullptr) {
            text_add_format(out, " (%s %s to %s)", sweep->length,
                            length_text(sweep, range.lo, -1).text,
                            length_text(sweep, range.hi, 1).text);
        }
    } else {
        text_add_format(out, " up to %s %s", sweep->severity,
                        limit_text(exp2(range.hi), floor).text);
        if (sweep->length != nullptr) {
            text_add_format(out, " (%s %s)", sweep->length, length_text(sweep, range.hi, 1).text);
        }
    }
}

// Each goes on a line of its own, which is left in `line`.
static void add_doubts(struct terminal_table *table, struct text *line, struct safe_range safe) {
    bool are_alike = safe.below == safe.above;
    for (int side = are_alike; side < 2 && !isnan(safe.severity.hi); side++) {
        const char *doubt = doubt_at(side == 0 ? safe.below : safe.above);
        if (doubt != nullptr) {
            terminal_table_add(table, "%s,", line->bytes);
            terminal_table_add(table, "%s", "");
            text_free(line);
            text_add_format(line, "  and %s that %s",
                            are_alike   ? "outside"
                            : side == 0 ? "below"
                                        : "beyond",
                            doubt);
        }
    }
}

static void add_sentence(struct terminal_table *table, const struct sweep *sweep, int kernel) {
    bool is_floor = kernel == THE_FLOOR;
    for (enum sweep_measure measure = 0; measure < MEASURES; measure++) {
        double tolerance = sweep->tolerance[measure];
        if (measure == MEASURE_P99_ULP && !is_floor &&
            sweep->step[0].group->kernel[kernel].contract.judges_only_hit) {
            terminal_table_add_row(table, "|its t is not judged.");
            continue;
        }
        struct text line = {};
        if (measure == MEASURE_P99_ULP) {
            text_add_format(&line, "99%% of hits %swithin %s ulp", is_floor ? "stay " : "",
                            number_brief(tolerance).text);
        } else {
            text_add_format(&line, "%s%s %s",
                            tolerance > 0 ? (is_floor ? "under about " : "under ")
                            : is_floor    ? "none"
                                          : "no",
                            tolerance > 0 ? percent_text(tolerance).text : "",
                            is_floor ? "in doubt" : "wrong hits and misses");
        }
        add_range(&line, sweep, sweep->safe[kernel][measure]);
        terminal_table_add(table, "%s",
                           measure > 0 ? ""
                           : is_floor  ? "floor"
                                       : sweep->step[0].group->kernel[kernel].name);
        add_doubts(table, &line, sweep->safe[kernel][measure]);
        terminal_table_add(table, "%s%s", line.bytes, measure + 1 < MEASURES ? ";" : ".");
        text_free(&line);
    }
}

static void print_cautions(const struct sweep *sweep) {
    bool has_hit = false;
    for (int i = 0; i < sweep->step_count; i++) {
        for (int kernel = 0; kernel < sweep->step[i].group->kernel_count; kernel++) {
            has_hit |= sweep_figures(sweep, &sweep->step[i], kernel).exact_hits > 0;
        }
        has_hit |= sweep_figures(sweep, &sweep->step[i], THE_FLOOR).exact_hits > 0;
    }
    if (!has_hit) {
        puts("\nThese rays all but never hit, so this says little. Check the scene and interval.");
    }
    double tolerance = sweep->tolerance[MEASURE_WRONG];
    if (tolerance > 0 && tolerance * (double)sweep->step[0].group->rays < 10) {
        printf("\nSo few rays cannot show a share of %s. Give --rays at least %s.\n",
               percent_text(tolerance).text, number_brief(ceil(10 / tolerance)).text);
    }
}

static void print_withheld(const struct sweep *sweep) {
    struct withheld_notes notes = {};
    for (int i = 0; i < sweep->step_count; i++) {
        for (int kernel = 0; kernel < sweep->step[i].group->kernel_count; kernel++) {
            withheld_notes_add(&notes, sweep->step[i].group, kernel, false);
        }
    }
    withheld_notes_print(&notes);
    withheld_notes_free(&notes);
}

void sweep_print(const struct sweep *sweep) {
    const struct group *group = sweep->step[0].group;
    printf("%s, %s, over %s: %s %s ray%s a step\n\n", group->shape->name,
           precision_name(group->precision), sweep->severity, count_grouped(group->rays).text,
           group->family, group->rays == 1 ? "" : "s");
    print_tables(sweep, group->kernel_count);
    for (enum sweep_measure measure = 0; measure < MEASURES; measure++) {
        print_plot(sweep, group->kernel_count, measure);
    }
    print_legend(group);
    struct terminal_table table = {.align = "ll"};
    add_sentence(&table, sweep, THE_FLOOR);
    for (int kernel = 0; kernel < group->kernel_count; kernel++) {
        add_sentence(&table, sweep, kernel);
    }
    terminal_table_print(&table);
    print_cautions(sweep);
    print_withheld(sweep);
}
