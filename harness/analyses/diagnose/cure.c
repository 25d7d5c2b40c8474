#include "harness/analyses/diagnose/cure.h"

#include "harness/analyses/diagnose/symptom.h"

struct kernel cure_as_kernel(const struct subject *subject, const struct formula *formula) {
    return (struct kernel){.contract = formula->contract,
                           .shape = subject->kernel->shape,
                           .precision = subject->kernel->precision,
                           .driver = &builtin_driver,
                           .formula = formula};
}

// Under its own contract.
static bool cures(const struct subject *subject, const struct formula *formula,
                  const struct trial_list *failures, double reach) {
    const struct kernel kernel = cure_as_kernel(subject, formula);
    struct subject *other = subject_new(&kernel, subject->settings);
    struct trial_list same = trial_list_thinned(failures, failures->count);
    subject_ask(other, &same);
    bool is_cure = true;
    FOR_EACH_TRIAL(trial, &same) {
        is_cure = is_cure && trial->state == TRIAL_ANSWERED &&
                  symptom_of(other, trial, reach) == SYMPTOM_NONE;
    }
    trial_list_free(&same);
    subject_free(other, nullptr);
    return is_cure;
}

const char *cure_find(struct text *out, const struct subject *subject,
                      const struct trial_list *failures, double reach) {
    const struct kernel *kernel = subject->kernel;
    const struct formula_table *table =
        formula_table(kernel->precision, subject->settings->engine->pipeline.vector_set);
    // A shape's kernels are listed from the crudest to the most careful.
    const struct formula *plain = nullptr;
    const struct formula *best = nullptr;
    for (int i = 0; i < table->count; i++) {
        const struct formula *formula = table->formula[i];
        if (formula->shape == kernel->shape->id && formula != kernel->formula &&
            formula->contract.faces == FACES_BOTH && cures(subject, formula, failures, reach)) {
            plain = formula->is_default || plain == nullptr ? formula : plain;
            best = formula;
        }
    }
    if (best == nullptr) {
        text_add_format(out, "No %sbuilt-in kernel gets all of these rays right.",
                        kernel->formula != nullptr ? "other " : "");
        return nullptr;
    }
    text_add_format(out, "On the same rays, the built-in `%s` is right on %d of %d", plain->name,
                    failures->count, failures->count);
    text_add_format(out, ": %s.", plain->summary);
    if (best != plain) {
        text_add_format(out, " So is `%s`.", best->name);
    }
    return plain->name;
}
