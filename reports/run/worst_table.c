#include "reports/run/worst_table.h"

#include "reports/csv/case_text.h"
#include "reports/csv/csv.h"
#include "reports/run/tables.h"

struct input_columns {
    int count;
    const char *name[SHAPES * MAX_COLUMNS];
};

static void add_new_name(struct input_columns *columns, const char *name) {
    for (int i = 0; i < columns->count; i++) {
        if (strcmp(columns->name[i], name) == 0) {
            return;
        }
    }
    columns->name[columns->count++] = name;
}

static struct input_columns input_columns_of(const struct results *results) {
    struct input_columns columns = {};
    for (int i = 0; i < results->count; i++) {
        const struct shape *shape = results->group[i]->shape;
        for (int column = 0; column < shape_case_columns(shape); column++) {
            add_new_name(&columns, shape_case_column(shape, column)->name);
        }
    }
    return columns;
}

static void add_input(struct text *out, const struct ray_case *one, const char *name) {
    int column = shape_find_case_column(one->shape, name);
    if (column >= 0) {
        csv_add_number(out, one->value[column]);
    } else {
        csv_add_text(out, "");
    }
}

static void add_case(struct text *out, const struct input_columns *columns,
                     const struct group *group, const struct kernel_results *kernel,
                     enum outcome outcome, const struct worst_case *worst) {
    table_add_key(out, group, kernel);
    csv_add_count(out, worst->ray);
    csv_add_text(out, outcome_name(outcome));
    (outcome == OUTCOME_NON_FINITE ? csv_add_number : csv_add_optional)(out, worst->t);
    csv_add_optional(out, worst->t_exact);
    csv_add_optional(out, worst->ulp);
    csv_add_optional(out, worst->margin);

    struct ray_case one = worst_ray_case(group, worst);
    for (int i = 0; i < columns->count; i++) {
        add_input(out, &one, columns->name[i]);
    }
    struct text command = {};
    case_add_explain_command(&command, &one, kernel->options);
    csv_add_text(out, command.bytes);
    text_free(&command);
    csv_end_row(out);
}

static void add_kernel(struct text *out, const struct input_columns *columns,
                       const struct group *group, const struct kernel_results *kernel) {
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        for (int i = 0; i < kernel->worst[outcome].count; i++) {
            add_case(out, columns, group, kernel, outcome, &kernel->worst[outcome].kept[i]);
        }
    }
}

void worst_table_add(struct text *out, const struct results *results) {
    struct input_columns columns = input_columns_of(results);
    text_add(out, "shape,precision,family,kernel,ray,outcome,t,t_exact,ulp,margin,");
    for (int i = 0; i < columns.count; i++) {
        csv_add_text(out, columns.name[i]);
    }
    text_add(out, "explain\n");
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        for (int kernel = 0; kernel < group->kernel_count; kernel++) {
            add_kernel(out, &columns, group, &group->kernel[kernel]);
        }
    }
}
