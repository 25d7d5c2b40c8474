#include "harness/analyses/hints/findings.h"

#include <string.h>

static bool changes_contract(const struct finding *finding) {
    return !contract_equal(finding->contract, finding->kernel->contract);
}

static bool are_told_together(const struct finding *x, const struct finding *y) {
    return x == y || (!changes_contract(x) && !changes_contract(y) && x->families == y->families);
}

static void add_families(struct text *out, unsigned families) {
    for (const char *gap = ""; families != 0; families &= families - 1, gap = ", ") {
        int id = __builtin_ctz(families);
        text_add_format(out, "%s%s", gap,
                        id == INPUT ? "input" : family_at((enum family_id)id)->name);
    }
}

static void add_contract_advice(struct text *out, const struct kernel *kernel,
                                struct contract better) {
    static const char *const habits[FACES_KINDS] = {
        "hit both faces", "hit only front faces", "hit only back faces", "take the shape as solid"};
    bool says_faces = better.faces != FACES_BOTH || kernel->contract.faces != FACES_BOTH;
    bool says_ends = better.closed_ends || kernel->contract.closed_ends;
    text_add_format(out, "  If it is meant to %s%s%s, judge it with ",
                    says_faces ? habits[better.faces] : "", says_faces && says_ends ? " and " : "",
                    !says_ends           ? ""
                    : better.closed_ends ? "count t_min and t_max"
                                         : "leave out t_min and t_max");
    if (kernel->driver == &result_column_driver) {
        text_add(out, "--kernel ");
        text_add_shell_word(out, kernel->name);
        text_add(out, " ");
    }
    text_add_format(out, "--contract %s\n", contract_changes(better, contract_meaning(kernel->contract)).text);
}

static void add_cause(struct text *out, const struct finding *finding) {
    const struct kernel *kernel = finding->kernel;
    text_add_format(out, " (%s, %s): nearly all wrong answers on ", kernel->shape->name,
                    precision_name(kernel->precision));
    add_families(out, finding->families);
    text_add_format(out, " rays\n  %s.\n",
                    !finding->needs_unit ? "would vanish under another contract"
                    : changes_contract(finding)
                        ? "come from the contract or from non-unit directions"
                        : "come from non-unit directions alone");
    if (changes_contract(finding)) {
        add_contract_advice(out, kernel, finding->contract);
    }
    if (finding->needs_unit) {
        text_add_format(out, "  If your directions always have unit length, %s.\n",
                        finding->families == 1U << INPUT ? "normalise those of the --input"
                                                         : "leave these rays out with --family");
    }
}

void findings_tell(struct text *out, const struct finding *found, int count) {
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (!are_told_together(&found[first], &found[i])) {
            first++;
        }
        if (first < i) {
            continue;
        }
        for (int other = i; other < count; other++) {
            if (are_told_together(&found[i], &found[other])) {
                text_add_format(out, "%s%s", other > i ? ", " : "", found[other].kernel->name);
            }
        }
        add_cause(out, &found[i]);
    }
}
