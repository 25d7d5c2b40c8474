#include "harness/analyses/bounce/bouncing.h"

#include "harness/engine/batch_job.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>

// A thread follows this many batches at a time through every cure.
constexpr int PIECE = 8;
constexpr int SPAWNS = PIECE * LEAVINGS;

struct bouncer {
    struct cases first[PIECE];
    struct spawned spawned[SPAWNS];
    struct row_set has_real_hit[SPAWNS]; // with no cure, so that every cure is held to the same
    struct trials trials;
    const struct bouncing *bouncing;
    struct contract contract;
    enum vector_set vector_set;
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

// The generator finds an origin as target - L d, with L a binary64 number. Where the target is on
// the surface, as a plane's is, L is then all but exactly t*, and o + t d undoes the origin's
// rounding: in f64 the hit point lands on the surface far more often than a real ray's does.
static bool has_round_distances(const struct bouncing *bouncing) {
    // These place the origin to the last bit, and not by a distance.
    constexpr unsigned PLACED = 1U << FAMILY_surface | 1U << FAMILY_inside | 1U << FAMILY_planet |
                                1U << FAMILY_grazing | 1U << FAMILY_degenerate;
    return bouncing->camera == nullptr && precision_is_wide(bouncing->generator.precision) &&
           (PLACED >> bouncing->generator.family->id & 1) == 0;
}

// Moves each origin along its ray by up to 2^-32 of t*, so that t* falls anywhere within an ulp.
static void slide_origins(struct pool *pool, struct cases *cases) {
    const double golden = 0.6180339887498949; // its multiples are spread evenly, modulo 1
    const double *t = pipeline_judge(pool_pipeline(pool), cases)->kernel->truths->t;
    for (int row = 0; row < cases->count; row++) {
        double slide = 0x1p-32 * t[row] * fmod((double)cases->ray[row] * golden, 1);
        for (int axis = 0; axis < 3 && isfinite(slide); axis++) {
            double *o = &cases->column[COLUMN_O + axis][row];
            *o = fma(slide, cases->column[COLUMN_D + axis][row], *o);
        }
    }
}

static void fill_first(void *context, uint64_t index, void *, struct cases *cases) {
    const struct bouncer *bouncer = context;
    *cases = bouncer->first[index];
    progress_add((uint64_t)cases->count);
}

static void take_first(void *context, uint64_t index, const void *,
                       const struct judged_batch *judged) {
    struct bouncer *bouncer = context;
    for (int row = 0; row < judged->cases->count; row++) {
        bouncer->trials.has_target |= !isnan(judged->kernel->truths->t[row]);
    }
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
    const struct bouncing *bouncing = bouncer->bouncing;
    uint64_t left = batches_for(bouncing->rays) - first_batch;
    uint64_t batches = left < PIECE ? left : PIECE;
    for (uint64_t i = 0; i < batches; i++) {
        shoot(bouncing, first_batch + i, batch_rows(bouncing->rays, first_batch + i),
              &bouncer->first[i]);
        if (has_round_distances(bouncing)) {
            slide_origins(pool, &bouncer->first[i]);
        }
    }
    batch_job_run_alone(pool, (struct batch_job){batches, 0, fill_first, take_first, bouncer});
    batches *= LEAVINGS * (uint64_t)bouncer->trials.count;
    batch_job_run_alone(pool, (struct batch_job){batches, 0, fill_cured, take_cured, bouncer});
}

struct trials *bouncing_run(struct pool *pool, const struct bouncing *bouncing) {
    struct trials *total = allocate(1, sizeof *total);
    struct cases *sample = allocate(1, sizeof *sample);
    shoot(bouncing, 0, BATCH, sample);
    trials_plan(pipeline_judge(pool_pipeline(pool), sample), pool->lineup->kernel->contract, total);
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
