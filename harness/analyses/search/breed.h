// Makes a search's next rays by changing the draws of its best ones. It changes draws and not
// cases, so every ray is still one of the family's.
#pragma once

#include "harness/rays/generator.h"

// A ray's genes are its draws, and then these.
enum extra_gene {
    GENE_FINE_AIM, // between two neighbouring aims: in f64 a draw is too coarse for a silhouette
    GENE_DISTANCE, // these two are for a combination
    GENE_SCALE,
};

constexpr int EXTRA_GENES = GENE_SCALE + 1;
constexpr int GENES = DRAWS + EXTRA_GENES;
constexpr int LITTER = 32; // rays that share a parent
constexpr int LITTERS = BATCH / LITTER;

struct genes {
    uint32_t word[GENES];
};

struct brood {
    struct draws draws;
    alignas(64) uint32_t extra[EXTRA_GENES][BATCH];
};

static inline struct genes brood_genes(const struct brood *brood, int row) {
    struct genes genes;
    for (int gene = 0; gene < GENES; gene++) {
        genes.word[gene] =
            gene < DRAWS ? brood->draws.word[gene][row] : brood->extra[gene - DRAWS][row];
    }
    return genes;
}

// Takes a brood with random draws, moves each litter to near its parent, and shoots the rays. A
// litter whose parent is nullptr stays random.
typedef void breeder(const struct generator *generator, const struct genes *const parent[LITTERS],
                     struct brood *brood, struct cases *cases);
VECTOR_DECLARE(breeder, breed);
