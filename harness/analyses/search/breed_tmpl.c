#include "harness/analyses/search/breed.h"

#include "reference/lanes.h"

// Leaves room for `shorten` to move a ray outward without passing the family's widest aim.
constexpr uint32_t WIDEST_AIM = UINT32_MAX - UINT32_MAX / 128;

constexpr uint32_t SCRAMBLER = 0x9e3779b1U; // a product with it mixes all bits into the top ones

// Two times in five a step, whose size is even in log2 from one unit to the whole range. It stops
// at the ends, which is where many worst cases lie.
INLINE uint32_t mutate(uint32_t word, uint32_t random) {
    uint32_t choice = random * SCRAMBLER; // some draws share their bits with others
    uint32_t step = (choice & 0xffff0000U) < UINT32_MAX / 5 * 2 ? random >> (choice >> 8 & 31) : 0;
    uint32_t up = word + (step < ~word ? step : ~word);
    uint32_t down = word - (step < word ? step : word);
    return (choice >> 13 & 1) != 0 ? up : down;
}

INLINE void mutate_litter(uint32_t *words, uint32_t parent) {
    for (int row = 0; row < LITTER; row++) {
        words[row] = mutate(parent, words[row]);
    }
}

// Moves each origin part of the way to that of the next aim. Nothing else follows the aim so
// finely.
INLINE void aim_finely(const struct generator *generator, struct brood *brood,
                       struct cases *cases) {
    uint32_t *aim = brood->draws.word[DRAW_AIM];
    uint32_t own_aim[BATCH];
    for (int row = 0; row < BATCH; row++) {
        own_aim[row] = aim[row];
        aim[row] += aim[row] != INT32_MAX; // the middle of the range divides two sides
    }
    generator_shoot(generator, &brood->draws, cases);
    alignas(64) double next[3][STRIDE];
    memcpy(next, cases->column[COLUMN_O], sizeof next);
    memcpy(aim, own_aim, sizeof own_aim);
    generator_shoot(generator, &brood->draws, cases);
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < BATCH; row += LANES) {
            lanes share =
                lanes_from_ints(int_lanes_load(&brood->extra[GENE_FINE_AIM][row]) ^ INT32_MIN) *
                    0x1p-32 +
                0.5;
            lanes o = lanes_load(&cases->column[COLUMN_O + axis][row]);
            lanes gap = lanes_load(&next[axis][row]) - o;
            lanes_store(&cases->column[COLUMN_O + axis][row],
                        lanes_select(lanes_abs(gap) > 0, o + share * gap, o));
        }
    }
}

void VECTOR_NAME(breed)(const struct generator *generator,
                        const struct genes *const parent[LITTERS], struct brood *brood,
                        struct cases *cases) {
    uint32_t (*word)[STRIDE] = brood->draws.word;
    for (int row = 0; row < BATCH; row++) {
        brood->extra[GENE_FINE_AIM][row] = word[DRAW_SEVERITY][row] ^ word[DRAW_SIZE][row];
        brood->extra[GENE_DISTANCE][row] = word[DRAW_SIZE][row] * SCRAMBLER;
        brood->extra[GENE_SCALE][row] = word[DRAW_SEVERITY][row] * SCRAMBLER;
    }
    for (int litter = 0; litter < LITTERS; litter++) {
        for (int gene = 0; gene < GENES && parent[litter] != nullptr; gene++) {
            mutate_litter((gene < DRAWS ? word[gene] : brood->extra[gene - DRAWS]) +
                              litter * LITTER,
                          parent[litter]->word[gene]);
        }
    }
    for (int row = 0; row < BATCH; row++) {
        word[DRAW_AIM][row] = word[DRAW_AIM][row] < WIDEST_AIM ? word[DRAW_AIM][row] : WIDEST_AIM;
    }
    if (precision_is_wide(generator->precision)) {
        aim_finely(generator, brood, cases);
    } else {
        generator_shoot(generator, &brood->draws, cases);
    }
}
