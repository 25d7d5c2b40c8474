// The bins of the ulp histogram and the bands of the silhouette table.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

// [0, 1/2], (1/2, 1], (1, 2], ..., (2^1023, inf]
constexpr int ULP_BINS = 1026;

// On each side, one band for each binade of |margin|. The outermost two take all beyond them.
constexpr int LEAST_BAND_EXPONENT = -128;
constexpr int BANDS_PER_SIDE = 256;
constexpr int ZERO_BAND = BANDS_PER_SIDE; // the negative ones come before, so that all are in order
constexpr int NO_MARGIN_BAND = 2 * BANDS_PER_SIDE + 1;
constexpr int MARGIN_BANDS = NO_MARGIN_BAND + 1;

struct edges {
    double lo, hi;
};

static inline uint64_t bits_of(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// The bin of an error that is not negative. A NaN gives ULP_BINS or more.
static inline int ulp_bin(double error) {
    int64_t ceiling_exponent = (int64_t)((bits_of(error) + ((UINT64_C(1) << 52) - 1)) >> 52);
    return (int)(ceiling_exponent > 1022 ? ceiling_exponent - 1022 : 0);
}

static inline int margin_band(double margin) {
    int high = (int)(bits_of(margin) >> 52);
    int biased = high & 0x7ff; // a margin is normal, zero or NaN
    int steps = biased - 1023 - LEAST_BAND_EXPONENT + 1;
    steps = steps < 1 ? 1 : steps;
    steps = steps > BANDS_PER_SIDE ? BANDS_PER_SIDE : steps;
    steps = biased == 0 ? 0 : steps;
    int band = high == biased ? ZERO_BAND + steps : ZERO_BAND - steps;
    return biased == 0x7ff ? NO_MARGIN_BAND : band;
}

struct edges ulp_bin_edges(int bin);

// The edge nearer to zero belongs to the band. Both are NaN for NO_MARGIN_BAND.
struct edges margin_band_edges(int band);
