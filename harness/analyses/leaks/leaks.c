#include "harness/analyses/leaks/leaks.h"

#include "harness/analyses/leaks/meeting.h"
#include "harness/engine/batch_job.h"
#include "reference/memory.h"
#include "reports/base/progress.h"

#include <stdlib.h>

// Threads claim this many rays at a time.
constexpr int PIECE = 2048;
constexpr int MAX_QUESTIONS = 8 * MAX_PATCH;

// One thread's rays that wait for answers. Each has a question for every triangle of its patch.
struct worker {
    const struct aiming *aiming;
    struct pool *pool;
    struct leak_results results;
    int ray_count;
    uint64_t question_count;
    struct aimed_ray ray[PIECE];
    unsigned facing[PIECE];
    struct question {
        int ray;
        uint32_t triangle;
    } question[MAX_QUESTIONS];
    struct meeting meeting[]; // by ray, and then by kernel
};

void leak_counts_add(struct leak_counts *sum, struct leak_counts part) {
    sum->rays += part.rays;
    sum->leaks += part.leaks;
    sum->doubles += part.doubles;
    sum->front_hits += part.front_hits;
    sum->back_hits += part.back_hits;
}

// Ties go to the lower ray, so the order of arrival does not matter.
static bool is_worse(struct leak one, struct leak other) {
    return one.margin != other.margin ? one.margin > other.margin : one.ray < other.ray;
}

static void keep_if_worst(struct leak_tally *tally, struct leak leak) {
    int place = tally->worst_count;
    for (; place > 0 && is_worse(leak, tally->worst[place - 1]); place--) {
        tally->worst[place] = tally->worst[place - 1];
    }
    tally->worst[place] = leak;
    tally->worst_count += tally->worst_count < WORST_LEAKS;
}

static void fill(void *context, uint64_t index, void *, struct cases *cases) {
    const struct worker *worker = context;
    const struct question *question = &worker->question[index * BATCH];
    for (int row = 0; row < batch_rows(worker->question_count, index); row++) {
        const struct aimed_ray *ray = &worker->ray[question[row].ray];
        struct ray_case one = aimed_case(worker->aiming, ray, question[row].triangle);
        cases_append(cases, &one, ray->number);
    }
}

static void take(void *context, uint64_t index, const void *, const struct judged_batch *judged) {
    struct worker *worker = context;
    const struct question *question = &worker->question[index * BATCH];
    for (int row = 0; row < judged->cases->count; row++) {
        struct crossings crossings = crossings_get(&judged->crossings, row);
        for (int i = 0; i < judged->kernel_count; i++) {
            const struct verdicts *verdicts = &judged->kernel[i];
            struct answer answer = {verdicts->answers.hit[row] != 0, verdicts->answers.t[row]};
            struct meeting *meeting =
                &worker->meeting[question[row].ray * judged->kernel_count + i];
            meeting->is_withheld |= row_set_has(&verdicts->withheld.any, row);
            meeting_add(
                meeting, question[row].triangle, &crossings,
                answer_stops_ray(answer, worker->pool->lineup->kernel[i].contract, worker->aiming));
        }
    }
}

static void tally_ray(struct leak_tally *tally, const struct meeting *meeting, uint64_t ray,
                      unsigned facing, struct contract contract) {
    enum meeting_outcome outcome = meeting_outcome(meeting, facing, contract);
    if (outcome == MEETING_UNCOUNTED) {
        return;
    }
    bool is_leak = outcome == MEETING_LEAK;
    leak_counts_add(&tally->counts,
                    (struct leak_counts){.rays = 1,
                                         .leaks = is_leak,
                                         .doubles = outcome == MEETING_DOUBLE,
                                         .front_hits = !is_leak && facing == FACING_FRONT,
                                         .back_hits = !is_leak && facing == FACING_BACK});
    if (is_leak) {
        keep_if_worst(tally, (struct leak){ray, meeting->triangle, meeting->margin});
    }
}

static void ask_waiting_rays(struct worker *worker) {
    const struct lineup *lineup = worker->pool->lineup;
    batch_job_run_alone(worker->pool, (struct batch_job){batches_for(worker->question_count), 0,
                                                         fill, take, worker});
    struct meeting *meeting = worker->meeting;
    for (int i = 0; i < worker->ray_count; i++) {
        for (int k = 0; k < lineup->count; k++, meeting++) {
            tally_ray(&worker->results.kernel[k][worker->ray[i].aim], meeting,
                      worker->ray[i].number, worker->facing[i], lineup->kernel[k].contract);
            *meeting = (struct meeting){};
        }
    }
    worker->ray_count = 0;
    worker->question_count = 0;
}

static void add_ray(struct worker *worker, struct patch *patch, uint64_t number) {
    struct aimed_ray ray = aim_ray(worker->aiming, number);
    patch_find(patch, worker->aiming, &ray);
    worker->results.rays[patch->passage]++;
    if (patch->passage != PASSAGE_CLEAN) {
        return;
    }
    if (worker->question_count + (uint64_t)patch->count > MAX_QUESTIONS) {
        ask_waiting_rays(worker);
    }
    for (int i = 0; i < patch->count; i++) {
        worker->question[worker->question_count++] =
            (struct question){worker->ray_count, patch->triangle[i]};
    }
    worker->facing[worker->ray_count] = patch->facing;
    worker->ray[worker->ray_count++] = ray;
}

static void leak_results_add(struct leak_results *sum, const struct leak_results *part,
                             int kernels) {
    for (enum passage passage = 0; passage < PASSAGES; passage++) {
        sum->rays[passage] += part->rays[passage];
    }
    for (int k = 0; k < kernels; k++) {
        for (enum aim aim = 0; aim < AIMS; aim++) {
            const struct leak_tally *tally = &part->kernel[k][aim];
            leak_counts_add(&sum->kernel[k][aim].counts, tally->counts);
            for (int i = 0; i < tally->worst_count; i++) {
                keep_if_worst(&sum->kernel[k][aim], tally->worst[i]);
            }
        }
    }
}

struct leak_results *leaks_find(struct pool *pool, const struct aiming *aiming, uint64_t rays) {
    struct leak_results *total = allocate(1, sizeof *total);
    int kernels = pool->lineup->count;
    uint64_t pieces = (rays + PIECE - 1) / PIECE;
#pragma omp parallel num_threads(threads_for(&pool->settings, pieces))
    {
        struct worker *worker =
            allocate(1, sizeof *worker + (size_t)kernels * PIECE * sizeof(struct meeting));
        struct patch *patch = patch_new(aiming->mesh);
        worker->aiming = aiming;
        worker->pool = pool;
#pragma omp for schedule(dynamic) nowait
        for (uint64_t piece = 0; piece < pieces; piece++) {
            uint64_t count = piece + 1 < pieces ? PIECE : rays - piece * PIECE;
            for (uint64_t i = 1; i <= count; i++) {
                add_ray(worker, patch, piece * PIECE + i);
            }
            ask_waiting_rays(worker);
            progress_add(count);
        }
#pragma omp critical(leak_results)
        leak_results_add(total, &worker->results, kernels);
        free(patch);
        free(worker);
    }
    return total;
}
