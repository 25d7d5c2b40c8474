// What a kernel means by a hit, and what it is promised.
#pragma once

#include <string.h>

enum faces : unsigned char { FACES_BOTH, FACES_FRONT, FACES_BACK, FACES_SOLID, FACES_KINDS };
enum touch : unsigned char { TOUCH_HIT, TOUCH_MISS, TOUCH_EITHER };

// Which of t_min and t_max the kernel takes. The bits are those that it lacks.
enum taken_bounds : unsigned char { BOUNDS_BOTH, BOUNDS_MAX, BOUNDS_MIN, BOUNDS_NONE };

// All zero is the default.
struct contract {
    enum faces faces;
    bool closed_ends;
    enum touch touch;
    bool judges_only_hit; // answer=hit
    bool needs_unit;      // directions=unit
    enum taken_bounds bounds;
    bool needs_valid; // inputs=valid
};

static inline bool contract_equal(struct contract x, struct contract y) {
    return memcmp(&x, &y, sizeof x) == 0;
}

// `end` is 0 for t_min and 1 for t_max.
static inline bool contract_takes_bound(struct contract contract, int end) {
    return (contract.bounds >> end & 1) == 0;
}

// Without its promises, which change no truth.
static inline struct contract contract_meaning(struct contract contract) {
    return (struct contract){.faces = contract.faces,
                             .closed_ends = contract.closed_ends,
                             .touch = contract.touch,
                             .judges_only_hit = contract.judges_only_hit};
}

// For use within one expression: printf("%s", contract_text(contract).text).
struct contract_text {
    char text[96];
};

// Such as "faces=front,ends=closed". The other terms follow where they are not the default.
struct contract_text contract_text(struct contract contract);

// Only the terms that differ from `base`: what --contract must say to change it. May be "".
struct contract_text contract_changes(struct contract contract, struct contract base);

// Changes what the text names and leaves the rest. False if it is not a contract.
bool contract_parse(const char *text, struct contract *contract);

#define CONTRACT_TERMS                                                                             \
    "faces=both|front|back|solid, ends=open|closed, touch=hit|miss|either, answer=t|hit, "         \
    "directions=any|unit, bounds=both|min|max|none, inputs=any|valid"
