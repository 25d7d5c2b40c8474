// The run.csv of a merged run.
#include "reports/base/fail.h"
#include "reports/stored/rerun.h"
#include "reports/stored/shards.h"

#include <stdlib.h>

constexpr int MOST_VALUES_LISTED = 8;

static double number_fact(const struct stored *shard, const char *key) {
    return strtod(stored_fact(shard, key), nullptr);
}

// With each shard's value counted `weight` times, or once if that is nullptr.
static double sum_of(const struct stored *shard, int count, const char *key, const char *weight) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum +=
            number_fact(&shard[i], key) * (weight != nullptr ? number_fact(&shard[i], weight) : 1);
    }
    return sum;
}

// Shards may have run on different processors, and the like.
static void set_distinct(struct facts *facts, const struct stored *shard, int count,
                         const char *key) {
    struct facts seen = {};
    for (int i = 0; i < count && seen.count < MOST_VALUES_LISTED; i++) {
        facts_set(&seen, stored_fact(&shard[i], key), "seen");
    }
    struct text list = {};
    for (int i = 0; i < seen.count; i++) {
        text_add_format(&list, "%s%s", i > 0 ? "; " : "", seen.fact[i].key);
    }
    facts_set(facts, key, "%s", text_string(&list));
    text_free(&list);
    facts_free(&seen);
}

static void set_totals(struct facts *facts, const struct stored *shard, int count) {
    double rays = sum_of(shard, count, "rays_judged", nullptr);
    facts_set(facts, "rays_judged", "%.0f", rays);
    facts_set(facts, "rays_audited", "%.0f", sum_of(shard, count, "rays_audited", nullptr));
    facts_set(facts, "seconds", "%.3f", sum_of(shard, count, "seconds", nullptr));
    for (int i = 0; i < facts->count; i++) {
        const char *key = facts->fact[i].key;
        if (strstr(key, "_share") != nullptr && strchr(key, ':') == nullptr) {
            facts_set(facts, key, "%.3g", sum_of(shard, count, key, "rays_judged") / fmax(rays, 1));
        }
    }
}

struct facts shards_facts(const struct stored *shard, int count) {
    struct facts facts = {};
    for (int i = 0; i < shard->facts.count; i++) {
        set_distinct(&facts, shard, count, shard->facts.fact[i].key);
    }
    set_totals(&facts, shard, count);
    const char *finished = "";
    for (int i = 0; i < count; i++) {
        const char *its = stored_fact(&shard[i], "finished");
        finished = strcmp(its, finished) > 0 ? its : finished;
    }
    facts_set(&facts, "finished", "%s", finished);
    struct text command = {};
    rerun_add_whole(&command, shard, false);
    facts_set(&facts, "command", "%s", text_string(&command));
    text_free(&command);
    facts_set(&facts, "shard", "1/1");
    facts_set(&facts, "shards_merged", "%d", count);
    return facts;
}
