// The built-in kernels. Each is written once in formulas/, and built for every precision and vector
// set, and once more with its steps recorded.
#pragma once

#include "harness/kernels/batch.h"
#include "reference/contract.h"
#include "reference/vector_set.h"

// The steps that a formula may name, each with one exact meaning. F is the shape's first form.
enum step {
    STEP_f, // o - c
    STEP_a, // F(o + t d) = a t^2 + 2 h t + k
    STEP_h,
    STEP_k,
    STEP_l,  // f - (h / a) d
    STEP_D,  // h^2 - a k
    STEP_s,  // sqrt(D)
    STEP_q,  // -h - sign(h) s
    STEP_t0, // the lower root, or the only one
    STEP_t1, // the upper root
    STEPS,
};

struct traced_step {
    enum step step;
    int count; // 3 for a vector, else 1
    double value[3];
};

// The steps in the order in which they were computed.
struct trace {
    int count;
    struct traced_step step[2 * STEPS];
};

struct formula {
    const char *name;
    enum shape_id shape;
    const char *summary;
    struct contract contract;
    bool is_default;
    // `columns` is as batch_columns gives it. All BATCH rows are solved.
    void (*solve_batch)(const void *columns, struct answers *answers);
    // The same code, for one row and with no vector instructions.
    void (*solve_row)(const void *columns, int row, struct answers *answers);
};

struct formula_table {
    int count;
    const struct formula *const *formula;
};

const struct formula_table *formula_table(enum precision precision, enum vector_set set);

// nullptr if the shape has no such kernel in this precision.
const struct formula *formula_find(const struct formula_table *table, const struct shape *shape,
                                   const char *name);

// Solves one case with the formula of this name, which must exist, and records its steps.
struct answer formula_trace(const char *name, const struct ray_case *one, struct trace *trace);

// For the traced build of the formulas.
void formula_record_step(struct traced_step step);
