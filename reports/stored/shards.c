#include "reports/stored/shards.h"

#include "reports/base/fail.h"
#include "reports/stored/command_words.h"
#include "reports/stored/contracts.h"
#include "reports/stored/stored_results.h"

#include <stdlib.h>

constexpr int MISSING_NAMED = 10;

struct part {
    long index, count;
};

static struct part part_of(const struct stored *shard) {
    char *end = nullptr;
    struct part part = {.index = strtol(stored_fact(shard, "shard"), &end, 10)};
    part.count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || part.index < 1 || part.index > part.count) {
        stored_refuse(shard, FACTS_FILE " does not say which shard it is");
    }
    return part;
}

[[noreturn]] static void refuse_mismatch(const struct stored *shard, const struct stored *other,
                                         const char *what, const char *its, const char *others) {
    fail(STATUS_BAD_INPUT, "%s is not of the same run as %s: its %s is '%s', not '%s'", shard->path,
         other->path, what, its, others);
}

static void check_same(const struct stored *shard, const struct stored *other, const char *what,
                       const char *its, const char *others) {
    if (strcmp(its, others) != 0) {
        refuse_mismatch(shard, other, what, its, others);
    }
}

static void check_facts(const struct stored *shard, const struct stored *first) {
    static const char *const keys[] = {"version", "seed", "rays", "results_hash"};
    if (strcmp(stored_fact(shard, "kind"), "run") != 0) {
        fail(STATUS_BAD_INPUT, "%s: expected a shard that run wrote, and %s wrote this",
             shard->path, stored_fact(shard, "kind"));
    }
    if (part_of(shard).count != part_of(first).count) {
        fail(STATUS_BAD_INPUT, "%s is not of the same run as %s: it is shard %s, and that is %s",
             shard->path, first->path, stored_fact(shard, "shard"), stored_fact(first, "shard"));
    }
    for (int i = 0; i < COUNT_OF(keys); i++) {
        check_same(shard, first, keys[i], stored_fact(shard, keys[i]), stored_fact(first, keys[i]));
    }
}

static bool starts_with(const char *key, const char *prefix) {
    return strncmp(key, prefix, strlen(prefix)) == 0;
}

// What code ran, how it ran and what it was judged by. Either shard may lack the other's fact.
static void check_kernel_facts(const struct stored *shard, const struct stored *first) {
    for (int i = 0; i < shard->facts.count + first->facts.count; i++) {
        const char *key = i < shard->facts.count ? shard->facts.fact[i].key
                                                 : first->facts.fact[i - shard->facts.count].key;
        const char *its = stored_fact(shard, key);
        const char *firsts = stored_fact(first, key);
        if (starts_with(key, SOURCE_FACT) || starts_with(key, SUBNORMALS_FACT) ||
            (starts_with(key, CONTRACT_FACT) && !contracts_agree(its, firsts))) {
            check_same(shard, first, key, its, firsts);
        }
    }
}

static int by_index(const void *one, const void *other) {
    long difference = part_of(one).index - part_of(other).index;
    return (difference > 0) - (difference < 0);
}

[[noreturn]] static void refuse_missing(const struct stored *shard, int count) {
    long total = part_of(shard).count;
    struct text names = {};
    int next = 0;
    for (long index = 1; index <= total && index - next <= MISSING_NAMED + 1; index++) {
        if (next < count && part_of(&shard[next]).index == index) {
            next++;
        } else if (index - next <= MISSING_NAMED) {
            text_add_format(&names, "%s%ld/%ld", names.length > 0 ? ", " : "", index, total);
        } else {
            text_add_format(&names, " and %ld more", total - count - MISSING_NAMED);
        }
    }
    fail(STATUS_BAD_INPUT, "missing shard%s %s", total - count > 1 ? "s" : "", names.bytes);
}

void shards_order(struct stored *shard, int count) {
    for (int i = 0; i < count; i++) {
        check_facts(&shard[i], shard);
    }
    qsort(shard, (size_t)count, sizeof *shard, by_index);
    for (int i = 1; i < count; i++) {
        if (by_index(&shard[i - 1], &shard[i]) == 0) {
            fail(STATUS_BAD_INPUT, "shard %s is repeated: it is both %s and %s",
                 stored_fact(&shard[i], "shard"), shard[i - 1].path, shard[i].path);
        }
    }
    if (count < part_of(shard).count) {
        refuse_missing(shard, count);
    }
}

// What must be the same in the group at this place of every shard.
static char *describe(const struct results *results, int place) {
    if (place >= results->count) {
        return string_copy("absent");
    }
    const struct group *group = results->group[place];
    struct text text = {};
    text_add_format(&text, "%s %s %s %s", group->shape->name, precision_name(group->precision),
                    group->family, group->sample);
    for (int i = 0; i < group->kernel_count; i++) {
        text_add_format(&text, "%s%s", i == 0 ? " with " : ",", group->kernel[i].name);
    }
    return text.bytes;
}

// The flags but for those that name a folder, as -I/a does and as both words of `-I a` do.
static void add_flags(struct text *kept, struct word flags) {
    char *copy = string_format("%.*s", flags.length, flags.start);
    char *rest = copy;
    for (const char *flag; (flag = strsep(&rest, " '")) != nullptr;) {
        if (string_has_word("-I -L -isystem -iquote", flag)) {
            strsep(&rest, " '");
        } else if (flag[0] != '\0' && strncmp(flag, "-I", 2) != 0 && strncmp(flag, "-L", 2) != 0 &&
                   (strchr(flag, '/') == nullptr || strncmp(flag, "-D", 2) == 0)) {
            text_add_format(kept, "%s ", flag);
        }
    }
    free(copy);
}

// Where a user's code and its headers lay does not matter, since its hash is compared.
static char *options_that_matter(const char *options, const char *kernel,
                                 const struct stored *shard) {
    char *key = string_format(SOURCE_FACT "%s", kernel);
    bool has_source = facts_get(&shard->facts, key) != nullptr;
    free(key);
    struct text kept = {};
    text_add(&kept, "");
    while (*options != '\0') {
        struct word name = word_next(&options);
        struct word value = word_next(&options);
        if (has_source && word_is_option(name, "--cflags")) {
            add_flags(&kept, value);
        } else if (!has_source || !word_is_option(name, "--kernel")) {
            text_add_format(&kept, "%.*s %.*s ", name.length, name.start, value.length,
                            value.start);
        }
    }
    return kept.bytes;
}

// Only a kernel's worst cases tell its options, so a shard without any leaves them open.
static void match_options(struct group *sum, const struct group *part, const struct stored *shard,
                          const struct stored *first) {
    for (int i = 0; i < sum->kernel_count; i++) {
        const char *its = part->kernel[i].options;
        if (sum->kernel[i].options[0] == '\0') {
            free(sum->kernel[i].options);
            sum->kernel[i].options = string_copy(its);
        } else if (its[0] != '\0') {
            char *mine = options_that_matter(its, sum->kernel[i].name, first);
            char *firsts = options_that_matter(sum->kernel[i].options, sum->kernel[i].name, first);
            if (strcmp(mine, firsts) != 0) {
                refuse_mismatch(shard, first, "kernel", its, sum->kernel[i].options);
            }
            free(mine);
            free(firsts);
        }
    }
}

static void add_shard(struct results *sum, const struct results *part, const struct stored *shard,
                      const struct stored *first) {
    for (int i = 0; i < sum->count || i < part->count; i++) {
        char *its = describe(part, i);
        char *firsts = describe(sum, i);
        check_same(shard, first, "group of rays", its, firsts);
        match_options(sum->group[i], part->group[i], shard, first);
        group_add(sum->group[i], part->group[i]);
        free(its);
        free(firsts);
    }
    check_kernel_facts(shard, first);
}

static struct results unmarked_results(const struct stored *shard) {
    struct results results = stored_results(shard);
    results_unmark_shard(&results);
    return results;
}

struct results shards_results(const struct stored *shard, int count) {
    struct results sum = unmarked_results(shard);
#pragma omp parallel for ordered schedule(dynamic)
    for (int i = 1; i < count; i++) {
        struct results part = unmarked_results(&shard[i]);
#pragma omp ordered
        add_shard(&sum, &part, &shard[i], shard);
        results_free(&part);
    }
    for (int i = 0; i < count; i++) {
        withheld_notes_add_recorded(&sum.withheld, &shard[i].facts);
    }
    return sum;
}
