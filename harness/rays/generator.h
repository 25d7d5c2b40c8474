// Makes a family's rays in two steps: random draws from a ray's number, then a case from its draws.
// Any draws at all give a case of the family, so a search may change them freely.
#pragma once

#include "harness/rays/family.h"
#include "reference/cases.h"
#include "reference/vector_set.h"

// Goes up whenever any generated ray changes.
constexpr int GENERATOR_VERSION = 1;

enum draw {
    DRAW_SEVERITY,
    DRAW_AIM, // how far from the shape's middle the ray is aimed, or to which side of its edge
    DRAW_FRAME_MIX,
    DRAW_FRAME_FIRST,
    DRAW_FRAME_SECOND,
    DRAW_HEADING_HEIGHT,
    DRAW_HEADING_ANGLE,
    DRAW_SIZE,

    DRAW_CENTRE_X,
    DRAW_CENTRE_Y,
    DRAW_CENTRE_Z,
    DRAW_FORM_FIRST,
    DRAW_FORM_SECOND,
    DRAW_SPOT,
    DRAW_AROUND,
    DRAW_TURN,
    DRAWS,
};

// Each draw is the one four before it, times this.
constexpr uint32_t DRAW_MULTIPLIER = 0x93d765dd;

// A draw is the fraction word / 2^32.
struct draws {
    alignas(64) uint32_t word[DRAWS][STRIDE];
    uint64_t ray[BATCH];
    int count;
};

struct generator {
    const struct shape *shape;
    enum precision precision;
    const struct family *family;
    uint64_t seed;
    double t_min, t_max; // a family's own bounds are held within these; see put_t_min
    struct severity_range severity;
    enum vector_set vector_set;
    // Bit i fixes the shape's column i at pin[i]. The rays are aimed at the shape as pinned.
    unsigned pinned;
    double pin[MAX_SHAPE_COLUMNS];
};

// For the family's whole range, with the default interval and nothing pinned.
struct generator generator_of(const struct shape *shape, enum precision precision,
                              const struct family *family, uint64_t seed, enum vector_set set);

// Rays are numbered from 1, and `count` is at most BATCH.
void generator_draw(const struct generator *generator, uint64_t first_ray, int count,
                    struct draws *draws);
void generator_shoot(const struct generator *generator, const struct draws *draws,
                     struct cases *cases);

// Both steps.
void generator_fill(const struct generator *generator, uint64_t first_ray, int count,
                    struct cases *cases);

// The rays first, first + 1, ..., first + count - 1.
struct ray_range {
    uint64_t first, count;
};

// The batch of the range that has this index, from 0.
void generator_fill_batch(const struct generator *generator, struct ray_range range, uint64_t index,
                          struct cases *cases);

// What summary.csv's `sample` says of these rays. The caller frees it.
char *generator_sample(const struct generator *generator);
