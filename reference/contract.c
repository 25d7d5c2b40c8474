#include "reference/contract.h"

#include "reference/memory.h"

// In the order of the contract's fields, which are a byte each.
static const char *const terms[][4] = {
    {"faces=both", "faces=front", "faces=back", "faces=solid"},
    {"ends=open", "ends=closed"},
    {"touch=hit", "touch=miss", "touch=either"},
    {"answer=t", "answer=hit"},
    {"directions=any", "directions=unit"},
    {"bounds=both", "bounds=max", "bounds=min", "bounds=none"},
    {"inputs=any", "inputs=valid"},
};
static_assert(COUNT_OF(terms) == sizeof(struct contract));

static struct contract_text text_of(struct contract contract, struct contract base, int always) {
    const unsigned char *value = (const unsigned char *)&contract;
    struct contract_text out = {};
    char *end = out.text;
    for (int term = 0; term < COUNT_OF(terms); term++) {
        if (term < always || value[term] != ((const unsigned char *)&base)[term]) {
            end = stpcpy(stpcpy(end, end > out.text ? "," : ""), terms[term][value[term]]);
        }
    }
    return out;
}

struct contract_text contract_text(struct contract contract) {
    return text_of(contract, (struct contract){}, 2);
}

struct contract_text contract_changes(struct contract contract, struct contract base) {
    return text_of(contract, base, 0);
}

static bool parse_term(const char *text, size_t length, struct contract *contract) {
    for (int term = 0; term < COUNT_OF(terms); term++) {
        for (int value = 0; value < COUNT_OF(*terms) && terms[term][value] != nullptr; value++) {
            const char *known = terms[term][value];
            if (strlen(known) == length && strncmp(text, known, length) == 0) {
                ((unsigned char *)contract)[term] = (unsigned char)value;
                return true;
            }
        }
    }
    return false;
}

bool contract_parse(const char *text, struct contract *contract) {
    for (;;) {
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        if (!parse_term(text, length, contract)) {
            return false;
        }
        if (text[length] == '\0') {
            return true;
        }
        text += length + 1;
    }
}
