#include "harness/analyses/bounce/bouncing.h"

#include "harness/engine/batch_job.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>

// A thread follows this many batches at a time through every cure.
constexpr int PIECE = 8;
constexpr int SPAWNS = PIECE * LEAVINGS;

struct bouncer {
    struct spawned spawned[SPAWNS];
    struct row_set has_real_hit[SPAWNS]; // with no cure, so that every cure is held to the same
    struct trials trials;
    const struct bouncing *bouncing;
    struct contract contract;
    enum vector_set vector_set;
    uint64_t first_batch; // of this piece
};

static void shoot(const struct bouncing *bouncing, uint64_t batch, int count, struct cases *cases) {
    struct draws draws;
    generator_draw(&bouncing->generator, 1 + batch * BATCH, count, &draws);
    if (bouncing->camera == nullptr) {
        generator_shoot(&bouncing->generator, &draws, cases);
        return;
    }
    struct film_points film = {.first_ray = draws.ray[0], .count = count};
    for (int row = 0; row < count; row++) {
        film.x[row] = (draws.word[DRAW_SEVERITY][row] + 0.5) * 0x1p-31 - 1;
        film.y[row] = (draws.word[DRAW_AIM][row] + 0.5) * 0x1p-31 - 1;
    }
    (*VECTOR_PICK(camera_shoot, bouncing->generator.vector_set))(bouncing->camera, &film, cases);
}

static void fill_first(void *context, uint64_t index, void *, struct cases *cases) {
    const struct bouncer *bouncer = context;
    uint64_t batch = bouncer->first_batch + index;
    shoot(bouncer->bouncing, batch, batch_rows(bouncer->bouncing->rays, batch), cases);
    progress_add((uint64_t)cases->count);
}

static void take_first(void *context, uint64_t index, const void *,
                       const struct judged_batch *judged) {
    struct bouncer *bouncer = context;
    (*VECTOR_PICK(spawn_rays, bouncer->vector_set))(
        judged, bouncer->contract, bouncer->bouncing->ior, &bouncer->spawned[index * LEAVINGS]);
}

// Each spawned batch goes through all the trials in turn, starting with the one that has no cure.
static void fill_cured(void *context, uint64_t index, void *, struct cases *cases) {
    struct bouncer *bouncer = context;
    uint64_t count = (uint64_t)bouncer->trials.count;
    struct trial *trial = &bouncer->trials.trial[index % count];
    double step = (*VECTOR_PICK(spawn_cure, bouncer->vector_set))(&bouncer->spawned[index / count],
                                                                  trial->cure, cases);
    trial->largest_step = fmax(trial->largest_step, step);
}

static uint64_t count_bits(uint64_t word) {
    return (uint64_t)__builtin_popcountll(word);
}

static void take_cured(void *context, uint64_t index, const void *,
                       const struct judged_batch *judged) {
    struct bouncer *bouncer = context;
    uint64_t spawn = index / (uint64_t)bouncer->trials.count;
    struct trial *trial = &bouncer->trials.trial[index % (uint64_t)bouncer->trials.count];
    struct meetings met = (*VECTOR_PICK(spawn_meetings, bouncer->vector_set))(
        &bouncer->spawned[spawn], bouncer->contract, judged);
    if (trial->cure.method == METHOD_NONE) {
        bouncer->has_real_hit[spawn] = met.has_real_hit;
    }
    trial->rays += (uint64_t)judged->cases->count;
    for (int word = 0; word < BATCH_WORDS; word++) {
        uint64_t real = bouncer->has_real_hit[spawn].word[word];
        trial->self_hits[spawn % LEAVINGS] += count_bits(met.self_hit.word[word]);
        trial->exact_self_hits += count_bits(met.exact_self_hit.word[word]);
        trial->real_hits += count_bits(real);
        trial->lost_hits += count_bits(real & ~judged->kernel->reported_hit.word[word]);
    }
}

static void bounce_piece(struct pool *pool, struct bouncer *bouncer, uint64_t first_batch) {
    uint64_t left = batches_for(bouncer->bouncing->rays) - first_batch;
    uint64_t batches = left < PIECE ? left : PIECE;
    bouncer->first_batch = first_batch;
    batch_job_run_alone(pool, (struct batch_job){batches, 0, fill_first, take_first, bouncer});
    batches *= LEAVINGS * (uint64_t)bouncer->trials.count;
    batch_job_run_alone(pool, (struct batch_job){batches, 0, fill_cured, take_cured, bouncer});
}

struct trials *bouncing_run(struct pool *pool, const struct bouncing *bouncing) {
    struct trials *total = allocate(1, sizeof *total);
    struct cases *sample = allocate(1, sizeof *sample);
    shoot(bouncing, 0, BATCH, sample);
    trials_plan(pipeline_judge(pool_pipeline(pool), sample), total);
    free(sample);

    const struct trials plan = *total;
    uint64_t pieces = (batches_for(bouncing->rays) + PIECE - 1) / PIECE;
#pragma omp parallel num_threads(threads_for(&pool->settings, pieces))
    {
        struct bouncer *bouncer = allocate(1, sizeof *bouncer);
        bouncer->trials = plan;
        bouncer->bouncing = bouncing;
        bouncer->contract = pool->lineup->kernel->contract;
        bouncer->vector_set = bouncing->generator.vector_set;
#pragma omp for schedule(dynamic) nowait
        for (uint64_t piece = 0; piece < pieces; piece++) {
            bounce_piece(pool, bouncer, piece * PIECE);
        }
#pragma omp critical(trials_total)
        trials_add(total, &bouncer->trials);
        free(bouncer);
    }
    return total;
}
