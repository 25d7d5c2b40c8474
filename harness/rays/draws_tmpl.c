#include "harness/rays/vector_steps.h"

#include <Random123/threefry.h>

// The fewest with which Random123's authors found Threefry-4x32 to pass BigCrush.
constexpr int ROUNDS = 12;

// A ray has 128 random bits, which is plenty. Each word of them gives four draws, as four steps of
// a multiplicative generator.
INLINE void put_word(struct draws *draws, int first, int row, uint32_t word) {
    for (int draw = first; draw < DRAWS; draw += 4) {
        draws->word[draw][row] = word;
        word *= DRAW_MULTIPLIER;
    }
}

void VECTOR_NAME(draws_fill)(const uint32_t key[4], uint64_t first_ray, struct draws *draws) {
    const threefry4x32_key_t keyed = {{key[0], key[1], key[2], key[3]}};
    for (int row = 0; row < BATCH; row++) {
        draws->ray[row] = first_ray + (uint64_t)row;
    }
    for (int row = 0; row < BATCH; row++) {
        uint32_t low = (uint32_t)first_ray + (uint32_t)row;
        uint32_t high = (uint32_t)(first_ray >> 32) + (low < (uint32_t)first_ray);
        threefry4x32_ctr_t words =
            threefry4x32_R(ROUNDS, (threefry4x32_ctr_t){{low, high, 0, 0}}, keyed);
        put_word(draws, 0, row, words.v[0]);
        put_word(draws, 1, row, words.v[1]);
        put_word(draws, 2, row, words.v[2]);
        put_word(draws, 3, row, words.v[3]);
    }
}
