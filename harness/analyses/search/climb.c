// Several climbers work apart, in rounds, and now and then pool their best rays. Their number
// depends on the rays alone, and a round's parents are fixed before it starts, so neither the
// threads nor the batches in flight change the result.
#include "harness/analyses/search/climb.h"

#include "harness/analyses/search/breed.h"
#include "harness/engine/batch_job.h"
#include "harness/engine/tally.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>
#include <xxhash.h>

constexpr int RAYS_PER_CLIMBER = 100000; // at least; that many come close to the top
constexpr int MOST_CLIMBERS = 128;
constexpr int STAGES = 4;
constexpr int ROUNDS_PER_STAGE = 32;
// Each band of severity keeps its own best, so that one early find cannot take over.
constexpr int BAND_BITS = 4;
constexpr int BANDS = 1 << BAND_BITS;
// The goals are the outcomes. A true miss cannot be bad, so its place goes to the rays nearest
// the silhouette, whose children find the false hits and misses that are too rare to meet.
constexpr int GOAL_SILHOUETTE = OUTCOME_TRUE_MISS;
constexpr int GOALS = LAST_FAILURE + 1;

// In log2. It leaves room for `shorten` to move a ray without taking it out of the family's range.
constexpr double SEVERITY_INSET = 0.0625;

struct champion {
    double score; // -1 if there is none yet
    struct genes genes;
    struct worst_case found;
};

struct champions {
    struct champion of[GOALS][BANDS];
};

struct climber {
    const struct generator *generator;
    const struct combination *combination;
    uint64_t rays;        // of the whole search
    uint64_t first_batch; // of this round
    struct champions champions;
    struct champions parents; // the champions as the round began, each goal's best first
    int parent_count[GOALS];
    uint64_t withheld[PROMISES];
};

// One litter in eight is random. The rest go to the ulp error twice as often as to another goal,
// and to each band's champion half as often as to the one before it.
static const struct genes *choose_parent(const struct climber *climber, uint64_t litter) {
    uint64_t random = XXH64(&litter, sizeof litter, climber->generator->seed);
    int goal = (int)((random >> 32) % (GOALS + 1) % GOALS);
    goal = climber->parent_count[goal] > 0 ? goal : OUTCOME_TRUE_HIT;
    if (random % 8 == 0 || climber->parent_count[goal] == 0) {
        return nullptr;
    }
    int rank = __builtin_ctzll(random >> 3 | 1U << BANDS) % climber->parent_count[goal];
    return &climber->parents.of[goal][rank].genes;
}

static void fill(void *context, uint64_t index, void *note, struct cases *cases) {
    const struct climber *climber = context;
    const struct generator *generator = climber->generator;
    struct brood *brood = note;
    uint64_t batch = climber->first_batch + index;
    const struct genes *parent[LITTERS];
    for (unsigned litter = 0; litter < LITTERS; litter++) {
        parent[litter] = choose_parent(climber, batch * LITTERS + litter);
    }
    generator_draw(generator, 1 + batch * BATCH, batch_rows(climber->rays, batch), &brood->draws);
    (*VECTOR_PICK(breed, generator->vector_set))(generator, parent, brood, cases);
    if (climber->combination != nullptr) {
        combination_apply(climber->combination, brood->extra[GENE_DISTANCE],
                          brood->extra[GENE_SCALE], cases);
    }
}

static inline double score_of(int goal, const struct judged_batch *judged, int row) {
    double margin = judged->crossings.margin[row];
    return goal == GOAL_SILHOUETTE
               ? 1 / fabs(margin)
               : worst_badness((enum outcome)goal, verdict_ulp(judged->kernel, row), margin);
}

static void take(void *context, uint64_t, const void *note, const struct judged_batch *judged) {
    struct climber *climber = context;
    for (enum promise promise = 0; promise < PROMISES; promise++) {
        climber->withheld[promise] +=
            (uint64_t)row_set_count(&judged->kernel->withheld.by[promise]);
    }
    struct champions *champions = &climber->champions;
    const struct brood *brood = note;
    for (int goal = 0; goal < GOALS; goal++) {
        for (int word = 0; word < BATCH_WORDS; word++) {
            uint64_t rows = goal == GOAL_SILHOUETTE ? rows_below(judged->cases->count, word)
                                                    : judged->kernel->outcome[goal].word[word];
            while (rows != 0) {
                int row = rows_take(&rows, word);
                uint32_t band = brood->draws.word[DRAW_SEVERITY][row] >> (32 - BAND_BITS);
                double score = score_of(goal, judged, row);
                if (score > champions->of[goal][band].score) {
                    champions->of[goal][band] = (struct champion){score, brood_genes(brood, row),
                                                                  judged_case(judged, 0, row)};
                }
            }
        }
    }
}

static int best_first(const void *one, const void *other) {
    const struct champion *x = one;
    const struct champion *y = other;
    return x->score != y->score ? (x->score < y->score) - (x->score > y->score)
                                : (x->found.ray > y->found.ray) - (x->found.ray < y->found.ray);
}

static void rank_parents(struct climber *climber) {
    climber->parents = climber->champions;
    for (int goal = 0; goal < GOALS; goal++) {
        struct champion *parents = climber->parents.of[goal];
        qsort(parents, BANDS, sizeof *parents, best_first);
        climber->parent_count[goal] = 0;
        for (int band = 0; band < BANDS; band++) {
            climber->parent_count[goal] += parents[band].score >= 0;
        }
    }
}

// Judges the batches from `first` up to `end`.
static void climb_stage(struct pool *pool, struct climber *climber, uint64_t first, uint64_t end) {
    climber->first_batch = first;
    for (uint64_t round = 1; round <= ROUNDS_PER_STAGE; round++) {
        uint64_t count = first + (end - first) * round / ROUNDS_PER_STAGE - climber->first_batch;
        rank_parents(climber);
        batch_job_run_alone(pool,
                            (struct batch_job){count, sizeof(struct brood), fill, take, climber});
        climber->first_batch += count;
        progress_add(count * BATCH);
    }
}

static void pool_champions(struct champions *pool, const struct champions *more) {
    for (int goal = 0; goal < GOALS; goal++) {
        for (int band = 0; band < BANDS; band++) {
            if (best_first(&more->of[goal][band], &pool->of[goal][band]) < 0) {
                pool->of[goal][band] = more->of[goal][band];
            }
        }
    }
}

// Leaves the pooled champions with the leader.
static void climb_together(struct pool *pool, struct climber *leader, uint64_t withheld[PROMISES]) {
    uint64_t count = 1;
    while (count < MOST_CLIMBERS && 2 * count * RAYS_PER_CLIMBER <= leader->rays) {
        count *= 2;
    }
    struct climber *climber = allocate(count, sizeof *climber);
    uint64_t batches = batches_for(leader->rays);
    for (uint64_t stage = 0; stage < STAGES; stage++) {
#pragma omp parallel for schedule(dynamic) num_threads(threads_for(&pool->settings, count))
        for (uint64_t i = 0; i < count; i++) {
            uint64_t part = stage * count + i;
            climber[i] = *leader;
            climb_stage(pool, &climber[i], batches * part / (STAGES * count),
                        batches * (part + 1) / (STAGES * count));
        }
        for (uint64_t i = 0; i < count; i++) {
            pool_champions(&leader->champions, &climber[i].champions);
            for (enum promise promise = 0; promise < PROMISES; promise++) {
                withheld[promise] += climber[i].withheld[promise];
            }
        }
    }
    free(climber);
}

void climb(struct pool *pool, const struct generator *generator,
           const struct combination *combination, uint64_t rays, struct kernel_results *results) {
    struct generator inset = *generator;
    if (inset.severity.lo < inset.severity.hi) {
        inset.severity.lo += SEVERITY_INSET;
        inset.severity.hi -= SEVERITY_INSET;
    }
    struct climber leader = {.generator = &inset, .combination = combination, .rays = rays};
    for (int place = 0; place < GOALS * BANDS; place++) {
        leader.champions.of[place / BANDS][place % BANDS].score = -1;
    }
    climb_together(pool, &leader, results->withheld);
    rank_parents(&leader);
    for (enum outcome outcome = 0; outcome <= LAST_FAILURE; outcome++) {
        if (outcome != OUTCOME_TRUE_MISS && leader.parent_count[outcome] > 0) {
            worst_offer(&results->worst[outcome], outcome, &leader.parents.of[outcome]->found);
        }
    }
}
