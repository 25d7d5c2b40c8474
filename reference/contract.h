// What a kernel means by a hit.
#pragma once

enum faces { FACES_BOTH, FACES_FRONT, FACES_BACK, FACES_SOLID, FACES_KINDS };

// All zero is the default: faces=both,ends=open.
struct contract {
    enum faces faces;
    bool closed_ends;
};

static inline bool contract_equal(struct contract x, struct contract y) {
    return x.faces == y.faces && x.closed_ends == y.closed_ends;
}

// Such as "faces=front,ends=closed".
const char *contract_text(struct contract contract);

// Changes what the text names and leaves the rest. False if it is not a contract.
bool contract_parse(const char *text, struct contract *contract);
