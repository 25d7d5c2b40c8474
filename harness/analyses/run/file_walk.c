#include "harness/analyses/run/file_walk.h"

#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>
#include <xxhash.h>

struct reader {
    struct case_chunk chunk;
    struct file_walk *walk;
    struct file_visitor visitor;
    struct sheet_chunk *text;
    struct answer *results; // for each row, one for each result column
    uint64_t hash, results_hash;
    // The kind being judged, and how far it has got.
    const struct lineup *lineup;
    int next_row;
};

// Summed over the cases, so that the order in which threads read them does not matter.
static uint64_t hash_of(const struct ray_case *one, uint64_t ray) {
    double value[MAX_COLUMNS];
    int columns = shape_case_columns(one->shape);
    for (int column = 0; column < columns; column++) {
        value[column] = isnan(one->value[column]) ? (double)NAN : one->value[column];
    }
    uint64_t seed =
        XXH3_64bits_withSeed(one->shape->name, strlen(one->shape->name), 2 * ray + one->precision);
    return XXH3_64bits_withSeed(value, (size_t)columns * sizeof *value, seed);
}

static uint64_t hash_of_results(const struct answer *results, int count, uint64_t ray) {
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        const double cell[] = {results[i].hit, isnan(results[i].t) ? (double)NAN : results[i].t};
        hash = XXH3_64bits_withSeed(cell, sizeof cell, hash + ray);
    }
    return hash;
}

static uint64_t hash_of_contracts(const struct lineup *lineup) {
    uint64_t hash = 0;
    for (int i = 0; i < lineup->count; i++) {
        struct contract_text terms = contract_text(lineup->kernel[i].contract);
        hash = XXH3_64bits_withSeed(terms.text, strlen(terms.text), hash);
    }
    return hash;
}

static bool read_text(struct reader *reader, uint64_t *chunks) {
    struct file_walk *walk = reader->walk;
#pragma omp critical(case_file)
    {
        reader->chunk.number = (*chunks)++;
        reader->chunk.first_ray = walk->cases + 1;
        reader->chunk.count = sheet_read_chunk(walk->file->sheet, reader->text, CHUNK_ROWS);
        walk->cases += (uint64_t)reader->chunk.count;
        progress_set_share(sheet_progress(walk->file->sheet));
    }
    return reader->chunk.count > 0;
}

// Returns the kinds that the chunk holds, as bits.
static unsigned parse_rows(struct reader *reader) {
    const struct case_file *file = reader->walk->file;
    unsigned kinds = 0;
    for (int row = 0; row < reader->chunk.count; row++) {
        struct ray_case *one = &reader->chunk.one[row];
        struct answer *results = &reader->results[(size_t)row * (size_t)file->result_count];
        uint64_t ray = reader->chunk.first_ray + (uint64_t)row;
        case_file_read_row(file, sheet_chunk_next_row(reader->text), one, results);
        reader->hash += hash_of(one, ray);
        reader->results_hash += hash_of_results(results, file->result_count, ray);
        kinds |= 1U << case_kind(one->shape, one->precision);
    }
    return kinds;
}

static void fill(void *context, struct batch *batch) {
    struct reader *reader = context;
    struct shard shard = reader->walk->shard;
    for (; reader->next_row < reader->chunk.count && batch->cases.count < BATCH;
         reader->next_row++) {
        const struct ray_case *one = &reader->chunk.one[reader->next_row];
        uint64_t ray = reader->chunk.first_ray + (uint64_t)reader->next_row;
        if (one->shape == reader->lineup->shape && one->precision == reader->lineup->precision &&
            (ray - 1) % shard.count + 1 == shard.index) {
            batch->given[batch->cases.count] =
                &reader
                     ->results[(size_t)reader->next_row * (size_t)reader->walk->file->result_count];
            cases_append(&batch->cases, one, ray);
        }
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct reader *reader = context;
    reader->visitor.take(reader->visitor.context, &reader->chunk, reader->lineup, judged);
}

static struct pool *pool_for(struct file_walk *walk, int kind) {
    struct pool *pool = nullptr;
#pragma omp critical(case_file)
    {
        if (walk->pool[kind] == nullptr) {
            const struct shape *shape = shape_at((enum shape_id)(kind / PRECISIONS));
            enum precision precision = (enum precision)(kind % PRECISIONS);
            struct lineup *lineup = lineup_new(&walk->choice, shape, precision);
            if (lineup->count == 0) {
                fail(STATUS_BAD_INPUT,
                     "--kernel: %s has %s %s cases, for which none of these kernels is made; "
                     "'rayulp list' shows those that are",
                     sheet_name(walk->file->sheet), precision_name(precision), shape->name);
            }
            walk->results_hash += hash_of_contracts(lineup);
            walk->pool[kind] = pool_new(walk->settings, lineup);
        }
        pool = walk->pool[kind];
    }
    return pool;
}

static void judge_chunk(struct reader *reader) {
    unsigned kinds = parse_rows(reader);
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        if ((kinds >> kind & 1) != 0) {
            struct pool *pool = pool_for(reader->walk, kind);
            reader->lineup = pool->lineup;
            reader->next_row = 0;
            pipeline_stream(pool_pipeline(pool), (struct stream){fill, take, reader});
        }
    }
    if (reader->visitor.end_chunk != nullptr) {
        reader->visitor.end_chunk(reader->visitor.context, &reader->chunk);
    }
    progress_add((uint64_t)reader->chunk.count);
}

static void check_kernels_were_used(const struct file_walk *walk) {
    unsigned shapes = 0;
    unsigned precisions = 0;
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        if (walk->pool[kind] != nullptr) {
            shapes |= 1U << walk->pool[kind]->lineup->shape->id;
            precisions |= 1U << walk->pool[kind]->lineup->precision;
        }
    }
    if (shapes != 0) {
        kernel_choice_check(&walk->choice, shapes, precisions);
    }
}

void file_walk_run(struct file_walk *walk, struct file_visitor visitor) {
    walk->choice.result_count = walk->file->result_count;
    memcpy(walk->choice.result, walk->file->result_name, sizeof walk->choice.result);
    kernel_choice_check(&walk->choice, ~0U, ~0U);
    uint64_t chunks = 0;
#pragma omp parallel num_threads(walk->settings->threads)
    {
        struct reader *reader = allocate(1, sizeof *reader);
        reader->walk = walk;
        reader->visitor = visitor;
        reader->text = sheet_chunk_new(walk->file->sheet);
        reader->results =
            allocate((size_t)CHUNK_ROWS * (size_t)walk->file->result_count, sizeof(struct answer));
        while (read_text(reader, &chunks)) {
            judge_chunk(reader);
        }
#pragma omp critical(case_file)
        {
            walk->hash += reader->hash;
            walk->results_hash += reader->results_hash;
        }
        sheet_chunk_free(reader->text);
        free(reader->results);
        free(reader);
    }
    check_kernels_were_used(walk);
}

void file_walk_close(struct file_walk *walk, struct oracle_counts *counts) {
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        if (walk->pool[kind] != nullptr) {
            pool_free(walk->pool[kind], counts);
        }
    }
    case_file_close(walk->file);
}
