#include "harness/analyses/diagnose/findings.h"

#include "harness/analyses/diagnose/cure.h"
#include "harness/analyses/diagnose/witness.h"
#include "reference/memory.h"
#include "reports/analyses/digits.h"
#include "reports/stored/command_words.h"

#include <math.h>
#include <stdlib.h>

// The kernel's own options, with the meaning that it has been found to have in its contract.
static char *options_of(const struct subject *subject) {
    const struct kernel *kernel = subject->kernel;
    struct contract contract = kernel->contract;
    contract.faces = subject->habits.contract.faces;
    contract.judges_only_hit = subject->habits.contract.judges_only_hit;
    if (contract_equal(contract, kernel->contract)) {
        return string_copy(kernel->options);
    }
    struct text options = {};
    for (const char *rest = kernel->options; *rest != '\0';) {
        struct word option = word_next(&rest);
        struct word value = word_next(&rest);
        if (!word_is_option(option, "--contract")) {
            text_add_format(&options, "%.*s %.*s ", option.length, option.start, value.length,
                            value.start);
        }
    }
    text_add_format(&options, "--contract %s", contract_text(contract).text);
    return options.bytes;
}

static void add_answer(struct text *out, struct answer answer, bool has_t, int digits) {
    if (answer.hit && has_t) {
        text_add_format(out, "a hit at t = %.*g", digits, isnan(answer.t) ? (double)NAN : answer.t);
    } else {
        text_add(out, answer.hit ? "a hit" : "a miss");
    }
}

static char *evidence_of(const struct subject *subject, const struct trial *trial) {
    struct contract contract = subject->habits.contract;
    struct answer truth = trial_truth(trial, contract);
    // Enough to show the difference.
    double agreement = log10(fabs(truth.t / (truth.t - trial->answer.t)));
    int digits = truth.hit && trial->answer.hit ? (int)fmin(fmax(agreement + 3, 4), 17) : 4;
    struct text out = {};
    if (trial->state == TRIAL_DIED) {
        text_add(&out, "It gives no answer");
    } else {
        text_add(&out, "It gives ");
        add_answer(&out, trial->answer, !contract.judges_only_hit, digits);
    }
    text_add(&out, " where the truth is ");
    add_answer(&out, truth, !contract.judges_only_hit, digits);
    return out.bytes;
}

void diagnosis_add(struct diagnosis *diagnosis, struct subject *subject, struct claim claim) {
    double reach = claim.reach != 0 ? claim.reach : subject->habits.plain_reach;
    struct trial_list failures = trial_list_thinned(claim.failures, BATCH);
    struct trial witness = witness_choose(&failures);
    if (!claim.keeps_ray) {
        witness = witness_simplify(subject, witness, reach, claim.circumstances, claim.keeps_t);
    }
    struct text advice = {};
    text_add(&advice, claim.advice != nullptr ? claim.advice : "");
    const char *cure = claim.cure;
    if (claim.declare != nullptr) {
        text_add_format(&advice, "%sIf that is meant, declare `%s`.", advice.length > 0 ? " " : "",
                        claim.declare);
    }
    if (claim.kind != KIND_CONVENTION && cure == nullptr) {
        text_add(&advice, advice.length > 0 ? " " : "");
        cure = cure_find(&advice, subject, &failures, reach);
    }
    trial_list_free(&failures);

    char *options = options_of(subject);
    struct text explain = {};
    explain_command_add(&explain, &witness.one, options);
    free(options);
    diagnosis->finding =
        reallocate(diagnosis->finding, (size_t)diagnosis->count + 1, sizeof *diagnosis->finding);
    diagnosis->finding[diagnosis->count++] = (struct diagnosis_finding){
        .kind = claim.kind,
        .cause = string_copy(claim.cause),
        .advice = string_copy(text_string(&advice)),
        .cure = cure != nullptr ? cure : "",
        .evidence = evidence_of(subject, &witness),
        .explain = explain.bytes,
    };
    text_free(&advice);
}

void diagnosis_adopt(struct diagnosis *diagnosis, struct subject *subject, struct claim claim,
                     struct contract contract) {
    char *declare =
        string_format("--contract %s", contract_changes(contract, subject->habits.contract).text);
    claim.kind = KIND_CONVENTION;
    claim.declare = declare;
    diagnosis_add(diagnosis, subject, claim);
    free(declare);
    subject->habits.contract = contract;
}

void diagnosis_note_tried(struct diagnosis *diagnosis, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *words = string_format_list(format, arguments);
    va_end(arguments);
    text_add_format(&diagnosis->tried, "%s%s", diagnosis->tried.length > 0 ? ", " : "", words);
    free(words);
}

int diagnosis_count(const struct diagnosis *diagnosis, enum finding_kind kind) {
    int count = 0;
    for (int i = 0; i < diagnosis->count; i++) {
        count += diagnosis->finding[i].kind == kind;
    }
    return count;
}

void diagnosis_free(struct diagnosis *diagnosis) {
    for (int i = 0; i < diagnosis->count; i++) {
        struct diagnosis_finding *finding = &diagnosis->finding[i];
        free(finding->cause);
        free(finding->advice);
        free(finding->evidence);
        free(finding->explain);
    }
    free(diagnosis->finding);
    text_free(&diagnosis->tried);
    text_free(&diagnosis->declare);
}
