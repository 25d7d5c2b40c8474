#include "harness/rays/generator.h"

#include "harness/rays/vector_steps.h"
#include "reports/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

struct generator generator_of(const struct shape *shape, enum precision precision,
                              const struct family *family, uint64_t seed, enum vector_set set) {
    return (struct generator){
        .shape = shape,
        .precision = precision,
        .family = family,
        .seed = seed,
        .t_max = INFINITY,
        .severity = family_range(family, shape, precision),
        .vector_set = set,
    };
}

static uint32_t hash_of(const char *name, uint32_t seed) {
    return XXH32(name, strlen(name), seed);
}

void generator_draw(const struct generator *generator, uint64_t first_ray, int count,
                    struct draws *draws) {
    // Keyed by names, so that the order of the tables does not matter.
    const uint32_t key[4] = {
        (uint32_t)generator->seed,
        (uint32_t)(generator->seed >> 32),
        hash_of(generator->shape->name, (uint32_t)precision_bits(generator->precision)),
        hash_of(generator->family->name, 0),
    };
    draws->count = count;
    (*VECTOR_PICK(draws_fill, generator->vector_set))(key, first_ray, draws);
}

void generator_shoot(const struct generator *generator, const struct draws *draws,
                     struct cases *cases) {
    (*VECTOR_PICK(rays_shoot, generator->vector_set))(generator, draws, cases);
}

void generator_fill(const struct generator *generator, uint64_t first_ray, int count,
                    struct cases *cases) {
    struct draws draws;
    generator_draw(generator, first_ray, count, &draws);
    generator_shoot(generator, &draws, cases);
}

void generator_fill_batch(const struct generator *generator, struct ray_range range, uint64_t index,
                          struct cases *cases) {
    generator_fill(generator, range.first + index * BATCH, batch_rows(range.count, index), cases);
}

char *generator_sample(const struct generator *generator) {
    struct text sample = {};
    text_add_format(&sample, "gen%d:seed=%" PRIu64, GENERATOR_VERSION, generator->seed);
    if (generator->t_min != 0 || generator->t_max != (double)INFINITY) {
        text_add(&sample, ":t_min=");
        text_add_number(&sample, generator->t_min);
        text_add(&sample, ":t_max=");
        text_add_number(&sample, generator->t_max);
    }
    const struct shape *shape = generator->shape;
    for (int column = COLUMN_SHAPE; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        bool is_pinned = (generator->pinned >> (column - COLUMN_SHAPE) & 1) != 0;
        for (int i = 0; i < group.count && is_pinned; i++) {
            text_add_format(&sample, i == 0 ? ":%s=" : ",", group.name);
            text_add_number(&sample, generator->pin[column - COLUMN_SHAPE + i]);
        }
        column += group.count;
    }
    return sample.bytes;
}
