// What the reading and the writing of decimals share.
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;

// digits / 10^places
struct decimal {
    uint64_t digits;
    int places;
};

static inline uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5; exponent > 0; exponent /= 2, square *= square) {
        power *= exponent % 2 != 0 ? square : 1;
    }
    return power;
}
