#include "harness/cli/options.h"
#include "harness/kernels/users/ways.h"
#include "harness/rays/shape_words.h"
#include "reports/base/fail.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

static bool is_listed(const struct options *options, enum shape_id id) {
    return options->shapes == 0 || (options->shapes >> id & 1) != 0;
}

static void print_shapes(const struct options *options) {
    puts("Shapes (--shape), with their columns after ox,oy,oz,dx,dy,dz, and F(P) or the solid:");
    struct terminal_table table = {.align = "ll"};
    for (enum shape_id id = 0; id < SHAPES; id++) {
        const struct shape *shape = shape_at(id);
        struct text columns = {};
        for (int column = 0; column < shape->column_count; column++) {
            text_add_format(&columns, "%s%s", column > 0 ? "," : "", shape->columns[column].name);
        }
        text_add(&columns, ":  ");
        shape_add_definition(&columns, shape);
        if (is_listed(options, id)) {
            terminal_table_add(&table, "%s", shape->name);
            terminal_table_add(&table, "%s", columns.bytes);
        }
        text_free(&columns);
    }
    terminal_table_print(&table);
}

static void print_families(const struct options *options) {
    puts("\nFamilies (--family). By default run takes all, and search and bench those with *:");
    struct terminal_table table = {.align = "lll"};
    for (enum family_id id = 0; id < FAMILIES; id++) {
        const struct family *family = family_at(id);
        bool suits_one = false;
        for (enum shape_id shape = 0; shape < SHAPES; shape++) {
            suits_one |= is_listed(options, shape) && family_suits(family, shape_at(shape));
        }
        if (suits_one) {
            terminal_table_add(&table, "%s", family->name);
            terminal_table_add(&table, "%s", family->is_core ? "*" : "");
            terminal_table_add(&table, "%s", family->summary);
        }
    }
    terminal_table_print(&table);
}

static void print_kernels(const struct shape *shape) {
    printf("\nKernels (--kernel) for %s:\n", shape->name);
    const struct formula_table *all = formula_table(PRECISION_F32, VECTOR_GENERIC);
    struct terminal_table table = {.align = "lll"};
    for (int i = 0; i < all->count; i++) {
        const struct formula *formula = all->formula[i];
        if (formula->shape == shape->id) {
            bool has_f64 = formula_find(formula_table(PRECISION_F64, VECTOR_GENERIC), shape,
                                        formula->name) != nullptr;
            bool is_usual = contract_equal(formula->contract, (struct contract){});
            terminal_table_add(&table, "%s", formula->name);
            terminal_table_add(&table, "%s", formula->is_default ? "*" : "");
            terminal_table_add(&table, "%s%s%s%s", formula->summary, has_f64 ? "" : "; f32 only",
                               is_usual ? "" : "; ",
                               is_usual ? "" : contract_text(formula->contract).text);
        }
    }
    terminal_table_print(&table);
}

static int list(const struct options *options) {
    print_shapes(options);
    print_families(options);
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if (is_listed(options, id)) {
            print_kernels(shape_at(id));
        }
    }
    ways_list();
    return STATUS_DONE;
}

const struct command list_command = {
    .name = "list",
    .summary = "show the shapes, families, kernels and devices",
    .details = "Shows the names that --shape, --family, --kernel and --device take, for every\n"
               "shape unless you name some.",
    .shared = TAKES_SHAPE,
    .run = list,
};
