#include "harness/analyses/hints/hints.h"

#include "harness/analyses/hints/clues.h"
#include "harness/analyses/hints/findings.h"
#include "reports/base/fail.h"

#include <limits.h>
#include <stdlib.h>

constexpr int FAMILY_SAMPLE_BATCHES = 8;
constexpr int LEAST_TELLING = 10;      // a smaller count in a sample could be chance
constexpr int FILE_SAMPLE_CHUNKS = 32; // this many are all examined, and then one in this many
constexpr int NEARLY_ALL = 10;         // all but one in this many
constexpr int MOST = 3; // likewise. Normalising rounds, and so makes some hard rays of its own

struct hints {
    const struct lineup *lineup;
    struct inquiry *inquiry;
    struct clues clues[FAMILIES + 1][MAX_KERNELS];
};

struct hints *hints_new(const struct pool *pool) {
    struct hints *hints = allocate(1, sizeof *hints);
    hints->lineup = pool->lineup;
    hints->inquiry = inquiry_new(pool);
    return hints;
}

void hints_sample_family(struct hints *hints, const struct generator *generator,
                         struct ray_range range) {
    struct cases *cases = allocate(1, sizeof *cases);
    for (uint64_t index = 0; index < batches_for(range.count) && index < FAMILY_SAMPLE_BATCHES;
         index++) {
        generator_fill_batch(generator, range, index, cases);
        inquiry_try(hints->inquiry, cases, hints->clues[generator->family->id]);
    }
    free(cases);
}

void hints_sample_file(struct hints *hints, uint64_t chunk, const struct judged_batch *judged) {
    if (chunk < FILE_SAMPLE_CHUNKS || chunk % FILE_SAMPLE_CHUNKS == 0) {
#pragma omp critical(hints)
        inquiry_examine(hints->inquiry, judged, chunk < FILE_SAMPLE_CHUNKS ? 1 : FILE_SAMPLE_CHUNKS,
                        hints->clues[INPUT]);
    }
}

static double wrong_in_all(const struct hints *hints, int kernel, int contract) {
    double sum = 0;
    for (int family = 0; family <= INPUT; family++) {
        sum += hints->clues[family][kernel].wrong[contract];
    }
    return sum;
}

// One family is not enough, and nor are misses: from inside, a kernel that never hits looks like
// one for front faces.
static bool fits_other_families(const struct hints *hints, int kernel, int own, int contract) {
    const struct clues *typical = &hints->clues[FAMILY_typical][kernel];
    double right_hits = 0;
    for (int family = 0; family <= INPUT; family++) {
        right_hits += hints->clues[family][kernel].right_hits[contract];
    }
    double wrong = wrong_in_all(hints, kernel, contract);
    return wrong < wrong_in_all(hints, kernel, own) && right_hits > wrong &&
           typical->wrong[contract] * NEARLY_ALL <= typical->rays;
}

// Lying on non-unit rays is not enough, since those may be hard rays too.
static bool is_cured_by_unit_directions(const struct clues *clues, const struct kernel *kernel,
                                        int contract, double wrong) {
    double on_unit_rays = clues->wrong_on_unit_rays[contract];
    return on_unit_rays * NEARLY_ALL <= wrong &&
           (is_runnable(kernel)
                ? clues->wrong_once_normalised[contract] * MOST <= wrong
                : clues->unit_rays >= LEAST_TELLING &&
                      on_unit_rays * clues->rays * MOST <= wrong * clues->unit_rays);
}

// The fewest changes that explain one family's wrong answers.
static struct finding explain_family(const struct hints *hints, int place, int family) {
    const struct kernel *kernel = &hints->lineup->kernel[place];
    const struct clues *clues = &hints->clues[family][place];
    int own = contract_index(kernel->contract);
    double wrong = clues->wrong[own];
    struct finding best = {.kernel = kernel};
    int fewest = INT_MAX;
    for (int i = 0; i < CONTRACTS && wrong >= (family == INPUT ? 1 : LEAST_TELLING); i++) {
        struct contract contract = contract_at(i);
        bool needs_unit = clues->wrong[i] * NEARLY_ALL > wrong;
        int changes = (contract.faces != kernel->contract.faces) +
                      (contract.closed_ends != kernel->contract.closed_ends) + needs_unit;
        if (changes < fewest && (i == own || fits_other_families(hints, place, own, i)) &&
            (!needs_unit || is_cured_by_unit_directions(clues, kernel, i, wrong))) {
            best = (struct finding){kernel, 1U << family, contract, needs_unit};
            fewest = changes;
        }
    }
    return best;
}

void hints_finish(struct hints *hints, struct text *out) {
    struct finding *found = allocate((size_t)hints->lineup->count * (INPUT + 1), sizeof *found);
    int count = 0;
    for (int kernel = 0; kernel < hints->lineup->count; kernel++) {
        int first = count;
        for (int family = 0; family <= INPUT; family++) {
            struct finding one = explain_family(hints, kernel, family);
            int same = first;
            while (same < count && (found[same].needs_unit != one.needs_unit ||
                                    !contract_equal(found[same].contract, one.contract))) {
                same++;
            }
            if (same < count) {
                found[same].families |= one.families;
            } else if (one.families != 0) {
                found[count++] = one;
            }
        }
    }
    findings_tell(out, found, count);
    free(found);
    inquiry_free(hints->inquiry);
    free(hints);
}
