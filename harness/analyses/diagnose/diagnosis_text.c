#include "harness/analyses/diagnose/diagnosis_text.h"

#include "reference/memory.h"
#include "reports/base/number.h"
#include "reports/csv/csv.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int WIDTH = 100;

static const char *const kind_names[FINDING_KINDS] = {"bug", "convention", "limit", "loss"};

// Lines after the first are indented by four.
[[gnu::format(printf, 2, 3)]]
static void print_wrapped(int indent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *words = string_format_list(format, arguments);
    va_end(arguments);
    for (const char *rest = words; *rest != '\0'; indent = indent > 0 ? 4 : 0) {
        int length = (int)strlen(rest);
        if (length > WIDTH - indent) {
            const char *gap = memrchr(rest, ' ', (size_t)(WIDTH - indent) + 1);
            length = gap != nullptr ? (int)(gap - rest) : (int)strcspn(rest, " ");
        }
        printf("%*s%.*s\n", indent, "", length, rest);
        rest += length + (rest[length] == ' ');
    }
    free(words);
}

static void print_heading(const struct diagnosis *diagnosis, const struct kernel *kernel) {
    static const char *const plurals[FINDING_KINDS] = {"bugs", "conventions", "limits", "losses"};
    printf("%s (%s, %s): ", kernel->name, kernel->shape->name, precision_name(kernel->precision));
    for (enum finding_kind kind = 0; kind < FINDING_KINDS && diagnosis->count > 0; kind++) {
        int count = diagnosis_count(diagnosis, kind);
        if (count > 0) {
            printf("%s%d %s", kind > KIND_BUG ? ", " : "", count,
                   (count == 1 ? kind_names : plurals)[kind]);
        } else if (kind == KIND_BUG) {
            printf("no bug");
        }
    }
    puts(diagnosis->count > 0 ? "\n" : "all clear");
}

static void print_finding(const struct diagnosis_finding *finding) {
    print_wrapped(2, "%s: %s", kind_names[finding->kind], finding->cause);
    printf("    %s\n", finding->explain);
    print_wrapped(4, "%s. %s", finding->evidence, finding->advice);
    putchar('\n');
}

static void print_declaration(const struct diagnosis *diagnosis, const struct kernel *kernel) {
    struct contract_text terms = contract_text(diagnosis->contract);
    bool is_changed = !contract_equal(diagnosis->contract, kernel->contract);
    if (is_changed || diagnosis->declare.length > 0) {
        printf("If those conventions are meant, judge it with:%s%s%s\n",
               is_changed ? " --contract " : "", is_changed ? terms.text : "",
               text_string(&diagnosis->declare));
    }
}

void diagnosis_print(const struct diagnosis *diagnosis, const struct kernel *kernel) {
    print_heading(diagnosis, kernel);
    for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++) {
        for (int i = 0; i < diagnosis->count; i++) {
            if (diagnosis->finding[i].kind == kind) {
                print_finding(&diagnosis->finding[i]);
            }
        }
    }
    print_declaration(diagnosis, kernel);
    if (diagnosis->was_cut_short) {
        print_wrapped(0, "It died too often to try everything.");
    } else {
        print_wrapped(0, "Tried %s rays under %s: %s.", count_grouped(diagnosis->rays).text,
                      contract_text(diagnosis->contract).text, text_string(&diagnosis->tried));
    }
    putchar('\n');
}

void diagnosis_table_add_header(struct text *out) {
    text_add(out, "shape,precision,kernel,kind,cause,explain,evidence,advice,cure\n");
}

void diagnosis_table_add(struct text *out, const struct diagnosis *diagnosis,
                         const struct kernel *kernel) {
    for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++) {
        for (int i = 0; i < diagnosis->count; i++) {
            const struct diagnosis_finding *finding = &diagnosis->finding[i];
            if (finding->kind != kind) {
                continue;
            }
            const char *const cells[] = {kernel->shape->name, precision_name(kernel->precision),
                                         kernel->name,        kind_names[kind],
                                         finding->cause,      finding->explain,
                                         finding->evidence,   finding->advice,
                                         finding->cure};
            for (int cell = 0; cell < COUNT_OF(cells); cell++) {
                csv_add_text(out, cells[cell]);
            }
            csv_end_row(out);
        }
    }
}
