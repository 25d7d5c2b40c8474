#include "harness/analyses/bounce/bounce_summary.h"

#include "reports/base/number.h"
#include "reports/csv/csv.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

// Fewer rays than this may well show no self-hit where 1% of all have one.
constexpr uint64_t LEAST_RAYS = 300;

static const struct {
    const char *name;
    const char *before, *after; // the epsilon, in a sentence
} methods[METHODS] = {
    [METHOD_NONE] = {"none", "", ""},
    [METHOD_T_MIN] = {"t_min", "t_min = ", ""},
    [METHOD_FIXED] = {"fixed", "an offset of ", " along the normal"},
    [METHOD_SCALED] = {"scaled", "an offset of ", " times the largest coordinate"},
    [METHOD_ULPS] = {"ulps", "an offset of ", " ulps"},
};

void bounce_table_add_header(struct text *out) {
    text_add(out, "shape,precision,family,kernel,method,epsilon,rays,self_hits,real_hits,lost_hits,"
                  "reflected_self_hits,transmitted_self_hits,exact_self_hits,largest_step\n");
}

void bounce_table_add(struct text *out, const struct kernel *kernel, const char *family,
                      const struct trials *trials) {
    for (const struct trial *trial = trials->trial; trial < trials->trial + trials->count;
         trial++) {
        csv_add_word(out, kernel->shape->name);
        csv_add_word(out, precision_name(kernel->precision));
        csv_add_word(out, family);
        csv_add_text(out, kernel->name);
        csv_add_word(out, methods[trial->cure.method].name);
        text_add_format(out, "%.*g,", trial->cure.method == METHOD_ULPS ? 17 : 6,
                        trial->cure.epsilon);
        csv_add_count(out, trial->rays);
        csv_add_count(out, trial_self_hits(trial));
        csv_add_count(out, trial->real_hits);
        csv_add_count(out, trial->lost_hits);
        csv_add_count(out, trial->self_hits[REFLECTED]);
        csv_add_count(out, trial->self_hits[TRANSMITTED]);
        csv_add_count(out, trial->exact_self_hits);
        csv_add_number(out, trial->largest_step);
        csv_end_row(out);
    }
}

// nullptr if every epsilon gave a self-hit.
static const struct trial *smallest_clean(const struct trials *trials, enum method method) {
    for (int i = 0; i < trials->count; i++) {
        if (trials->trial[i].cure.method == method && trial_self_hits(&trials->trial[i]) == 0) {
            return &trials->trial[i];
        }
    }
    return nullptr;
}

static struct number_text epsilon_text(struct cure cure) {
    return cure.method == METHOD_ULPS ? count_grouped((uint64_t)cure.epsilon)
                                      : number_brief(cure.epsilon);
}

static bool is_cheaper(const struct trial *trial, const struct trial *other) {
    return trial->lost_hits != other->lost_hits ? trial->lost_hits < other->lost_hits
                                                : trial->largest_step < other->largest_step;
}

// Returns the cheapest of those that gave no self-hit, or nullptr.
static const struct trial *print_methods(const struct trials *trials) {
    const struct trial *best = nullptr;
    struct terminal_table table = {.align = "lrrr"};
    terminal_table_add_row(&table, "|smallest epsilon|real hits|largest");
    terminal_table_add_row(&table, "method|with no self-hit|lost|step");
    for (enum method method = METHOD_T_MIN; method < METHODS; method++) {
        const struct trial *clean = smallest_clean(trials, method);
        terminal_table_add(&table, "%s", methods[method].name);
        if (clean == nullptr) {
            bool was_tried = method != METHOD_T_MIN || trials->trial[1].cure.method == method;
            terminal_table_add_row(&table, was_tried ? "none did|-|-" : "it takes none|-|-");
            continue;
        }
        terminal_table_add(&table, "%s", epsilon_text(clean->cure).text);
        terminal_table_add(
            &table, "%s",
            clean->real_hits > 0 ? share_brief(clean->lost_hits, clean->real_hits).text : "-");
        terminal_table_add(&table, "%s", number_brief(clean->largest_step).text);
        best = best == nullptr || is_cheaper(clean, best) ? clean : best;
    }
    terminal_table_print(&table);
    putchar('\n');
    return best;
}

static void add_advice(struct text *advice, const struct trial *best) {
    bool is_useless = best->lost_hits > best->real_hits / 2;
    text_add_format(advice, "%s%s%s%s gave no self-hit, %s ",
                    is_useless ? "no epsilon is of use: " : "", methods[best->cure.method].before,
                    epsilon_text(best->cure).text, methods[best->cure.method].after,
                    is_useless ? "but" : "and");
    if (best->lost_hits > 0) {
        text_add_format(advice, "lost %s of the real hits.\n",
                        share_brief(best->lost_hits, best->real_hits).text);
    } else {
        text_add(advice,
                 best->real_hits > 0 ? "lost no real hit.\n" : "there was no real hit to lose.\n");
    }
}

void bounce_summary_print(const char *kernel, const struct trials *trials, struct text *advice) {
    const struct trial *bare = trials->trial;
    text_add_format(advice, "%s: ", kernel);
    if (bare->rays == 0) {
        text_add(advice,
                 trials->has_target
                     ? "it had no true hit to bounce from.\n"
                     : "none of these rays hits the shape. Check the scene and the contract.\n");
        return;
    }
    if (bare->rays < LEAST_RAYS) {
        text_add_format(advice, "only %s rays left its hits, too few to choose an epsilon.\n",
                        count_grouped(bare->rays).text);
        return;
    }
    if (trial_self_hits(bare) == 0) {
        text_add_format(advice, "no epsilon was needed: none of %s rays gave a self-hit.",
                        count_grouped(bare->rays).text);
        if (bare->lost_hits > 0) { // as by an epsilon of its own
            text_add_format(advice, " Even so, it lost %s of the real hits.",
                            share_brief(bare->lost_hits, bare->real_hits).text);
        }
        text_add(advice, "\n");
        return;
    }
    printf("%s: with no epsilon, %s of the %s rays that leave its hits are self-hits.\n\n", kernel,
           share_brief(trial_self_hits(bare), bare->rays).text, count_grouped(bare->rays).text);
    const struct trial *best = print_methods(trials);
    if (best != nullptr) {
        add_advice(advice, best);
    } else {
        text_add(advice, "no epsilon stopped every self-hit.\n");
    }
}
