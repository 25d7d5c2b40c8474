// Makes a search's next rays by changing the draws of its best ones. It changes draws and not
// cases, so every ray is still one of the family's.
#pragma once

#include "harness/rays/generator.h"

// In f64 a draw is too coarse to aim at a silhouette. One more word places the ray between two
// neighbouring aims.
constexpr int GENE_FINE_AIM = DRAWS;
constexpr int GENES = GENE_FINE_AIM + 1;
constexpr int LITTER = 32; // rays that share a parent
constexpr int LITTERS = BATCH / LITTER;

struct genes {
    uint32_t word[GENES];
};

struct brood {
    struct draws draws;
    alignas(64) uint32_t fine_aim[BATCH];
};

static inline struct genes brood_genes(const struct brood *brood, int row) {
    struct genes genes = {.word[GENE_FINE_AIM] = brood->fine_aim[row]};
    for (int draw = 0; draw < DRAWS; draw++) {
        genes.word[draw] = brood->draws.word[draw][row];
    }
    return genes;
}

// Takes a brood with random draws, moves each litter to near its parent, and shoots the rays. A
// litter whose parent is nullptr stays random.
typedef void breeder(const struct generator *generator, const struct genes *const parent[LITTERS],
                     struct brood *brood, struct cases *cases);
VECTOR_DECLARE(breeder, breed);
