#include "harness/kernels/formula.h"

#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

VECTOR_DECLARE(const struct formula_table, formulas_32);
VECTOR_DECLARE(const struct formula_table, formulas_64);
extern const struct formula_table formulas_32_traced, formulas_64_traced;

static thread_local struct trace *recording;

const struct formula_table *formula_table(enum precision precision, enum vector_set set) {
    const struct formula_table *tables[PRECISIONS] = {VECTOR_PICK(formulas_32, set),
                                                      VECTOR_PICK(formulas_64, set)};
    return tables[precision];
}

const struct formula *formula_find(const struct formula_table *table, const struct shape *shape,
                                   const char *name) {
    for (int i = 0; i < table->count; i++) {
        if (table->formula[i]->shape == shape->id && strcmp(table->formula[i]->name, name) == 0) {
            return table->formula[i];
        }
    }
    return nullptr;
}

void formula_record_step(struct traced_step step) {
    if (recording->count < COUNT_OF(recording->step)) {
        recording->step[recording->count++] = step;
    }
}

struct answer formula_trace(const char *name, const struct ray_case *one, struct trace *trace) {
    const struct formula_table *traced[PRECISIONS] = {&formulas_32_traced, &formulas_64_traced};
    struct batch *batch = allocate(1, sizeof *batch);
    cases_append(&batch->cases, one, 1);
    batch_narrow_generic(batch);
    struct answers answers;
    trace->count = 0;
    recording = trace;
    formula_find(traced[one->precision], one->shape, name)
        ->solve_row(batch_columns(batch), 0, &answers);
    recording = nullptr;
    free(batch);
    return (struct answer){answers.hit[0] != 0, answers.t[0]};
}
