#include "reference/oracle.h"

#include "reference/exact.h"
#include "reference/exact_solve.h"
#include "reference/memory.h"
#include "reference/rescale.h"

#include <stdlib.h>

struct oracle {
    struct cases
        left; // what the first stage left, packed together; `ray` holds the row it came from
    struct crossing_columns left_crossings;
    double left_scale[BATCH];
    struct oracle_settings settings;
    struct oracle_counts counts;
    struct exact_pool *pool;
    uint64_t next_audit; // counted as counts.rays is
};

struct oracle_settings oracle_default_settings(enum vector_set set) {
    return (struct oracle_settings){
        .audit_interval = DEFAULT_AUDIT_INTERVAL,
        .first_stage = {VECTOR_PICK(filter_narrow, set), VECTOR_PICK(filter_wide, set)},
        .careful_stage = VECTOR_PICK(filter_careful, set),
    };
}

struct oracle *oracle_new(const struct oracle_settings *settings) {
    struct oracle *oracle = allocate(1, sizeof *oracle);
    oracle->settings = *settings;
    oracle->pool = exact_pool_new();
    return oracle;
}

void oracle_free(struct oracle *oracle) {
    exact_pool_free(oracle->pool);
    free(oracle);
}

struct oracle_counts oracle_counts(const struct oracle *oracle) {
    return oracle->counts;
}

static struct crossings solve_row_exactly(struct oracle *oracle, const struct cases *cases,
                                          int row) {
    struct ray_case one = cases_get(cases, row);
    return exact_solve(oracle->pool, &one);
}

static void pack_undecided(struct oracle *oracle, const struct cases *cases,
                           const struct row_set *undecided, struct crossing_columns *crossings) {
    struct cases *left = &oracle->left;
    left->shape = cases->shape;
    left->precision = cases->precision;
    left->count = 0;
    for (int word = 0; word < BATCH_WORDS; word++) {
        for (uint64_t rows = undecided->word[word]; rows != 0;) {
            int row = rows_take(&rows, word);
            if (cases_row_is_invalid(cases, row)) {
                struct crossings invalid = crossings_none(LINE_IS_INVALID);
                crossings_put(crossings, row, &invalid);
            } else {
                left->ray[left->count++] = (uint64_t)row;
            }
        }
    }
    for (int column = 0; column < shape_case_columns(cases->shape) && left->count > 0; column++) {
        for (int i = 0; i < left->count; i++) {
            left->column[column][i] = cases->column[column][left->ray[i]];
        }
    }
}

static void solve_packed(struct oracle *oracle, const struct cases *cases,
                         struct crossing_columns *crossings) {
    rescale_cases(&oracle->left, oracle->left_scale);
    struct row_set undecided =
        oracle->settings.careful_stage(&oracle->left, &oracle->left_crossings);
    oracle->counts.careful += (uint64_t)oracle->left.count;
    for (int i = 0; i < oracle->left.count; i++) {
        int row = (int)oracle->left.ray[i];
        struct crossings found = crossings_get(&oracle->left_crossings, i);
        if (row_set_has(&undecided, i) ||
            (oracle->left_scale[i] != 1 && !rescale_crossings(&found, oracle->left_scale[i]))) {
            found = solve_row_exactly(oracle, cases, row);
            oracle->counts.mpfr++;
        }
        crossings_put(crossings, row, &found);
    }
}

// The gap between audits grows with their number, so that a short run is checked too. It varies, so
// that every lane and every kind of degenerate ray gets its turn.
static uint64_t audit_gap(const struct oracle *oracle) {
    uint64_t audited = oracle->counts.audited;
    uint64_t interval = oracle->settings.audit_interval;
    uint64_t mean = audited * audited < interval ? audited * audited : interval;
    return mean < 4 ? mean : mean - 3 + audited % 7;
}

static bool audit(struct oracle *oracle, const struct cases *cases,
                  const struct crossing_columns *crossings, int *failed_row) {
    while (oracle->next_audit < oracle->counts.rays + (uint64_t)cases->count) {
        int row = (int)(oracle->next_audit - oracle->counts.rays);
        struct crossings exact = solve_row_exactly(oracle, cases, row);
        struct crossings filtered = crossings_get(crossings, row);
        oracle->counts.audited++;
        oracle->next_audit += audit_gap(oracle);
        if (!crossings_equal(&exact, &filtered)) {
            *failed_row = row;
            return false;
        }
    }
    return true;
}

bool oracle_solve(struct oracle *oracle, const struct cases *cases,
                  struct crossing_columns *crossings, int *failed_row) {
    if (oracle->settings.mpfr_only) {
        for (int row = 0; row < cases->count; row++) {
            struct crossings exact = solve_row_exactly(oracle, cases, row);
            crossings_put(crossings, row, &exact);
        }
        oracle->counts.mpfr += (uint64_t)cases->count;
    } else {
        struct row_set undecided = oracle->settings.first_stage[cases->precision](cases, crossings);
        pack_undecided(oracle, cases, &undecided, crossings);
        if (oracle->left.count > 0) {
            solve_packed(oracle, cases, crossings);
        }
        if (!audit(oracle, cases, crossings, failed_row)) {
            oracle->settings.mpfr_only = true;
            return false;
        }
    }
    oracle->counts.rays += (uint64_t)cases->count;
    return true;
}
