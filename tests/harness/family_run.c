// The tables are the same bytes however they were made.
#include "harness/engine/family_run.h"

#include "reports/base/files.h"
#include "reports/run/tables.h"
#include "reports/stored/stored.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int RAYS = 9001;

struct way {
    int threads;
    enum vector_set set;
    bool mpfr_only;
    uint64_t shards;
};

static void add_family(struct results *results, struct pool *pool, const struct family *family,
                       struct way way) {
    struct generator generator =
        generator_of(pool->lineup->shape, pool->lineup->precision, family, 9, way.set);
    struct group *total =
        family_run(pool, &generator, shard_range((struct shard){way.shards, way.shards}, RAYS));
    for (uint64_t index = 1; index < way.shards; index++) {
        struct group *part =
            family_run(pool, &generator, shard_range((struct shard){index, way.shards}, RAYS));
        group_add(total, part);
        group_free(part);
    }
    results_add(results, total);
}

// Three families for each shape and precision, taken in turn.
static struct results results_of(struct way way) {
    struct results results = {};
    struct kernel_choice choice = {
        .count = 1, .request = {{.what = (char *)"all"}}, .vector_set = way.set};
    struct engine_settings settings = {pipeline_default_settings(way.set), way.threads};
    settings.pipeline.oracle.mpfr_only = way.mpfr_only;
    for (int i = 0; i < CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i / PRECISIONS));
        struct pool *pool =
            pool_new(&settings, lineup_of_all(&choice, shape, (enum precision)(i % PRECISIONS)));
        for (int j = 3 * i; j < 3 * i + 3; j++) {
            if (family_suits(family_at((enum family_id)(j % FAMILIES)), shape)) {
                add_family(&results, pool, family_at((enum family_id)(j % FAMILIES)), way);
            }
        }
        pool_free(pool, nullptr);
    }
    return results;
}

static struct text tables_of(struct way way) {
    char path[] = "/tmp/rayulp-test-XXXXXX";
    struct folder *folder = folder_plan(mkdtemp(path), false);
    struct results results = results_of(way);
    struct facts facts = {};
    tables_add_to_folder(folder, &results);
    folder_commit(folder, &facts);

    struct text tables = {};
    static const char *const names[] = {"summary", "ulp_histogram", "silhouette", "pairs", "worst"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        char *name = string_format("%s.csv", names[i]);
        stored_add_file(&tables, &(struct stored){.path = path}, name);
        free(name);
    }
    file_remove_tree(path);
    facts_free(&facts);
    results_free(&results);
    folder_free(folder);
    return tables;
}

static void expect_usual_tables(struct way way) {
    static struct text usual;
    usual = usual.length > 0 ? usual : tables_of((struct way){1, vector_set_widest(), false, 1});
    struct text tables = tables_of(way);
    assert_true(tables.length > 100000);
    assert_true(strcmp(text_string(&tables), text_string(&usual)) == 0);
    text_free(&tables);
}

TEST(three_threads) {
    expect_usual_tables((struct way){3, vector_set_widest(), false, 1});
}

TEST(each_vector_width) {
    for (enum vector_set set = 0; set < vector_set_widest(); set++) {
        expect_usual_tables((struct way){1, set, false, 1});
    }
}

TEST(the_mpfr_oracle) {
    expect_usual_tables((struct way){2, vector_set_widest(), true, 1});
}

TEST(seven_shards) {
    expect_usual_tables((struct way){1, vector_set_widest(), false, 7});
}

RUN_TESTS(cmocka_unit_test(three_threads), cmocka_unit_test(each_vector_width),
          cmocka_unit_test(the_mpfr_oracle), cmocka_unit_test(seven_shards))
