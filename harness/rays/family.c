#include "harness/rays/family.h"

#include "harness/rays/families/all.h"
#include "harness/rays/scenes/all.h"
#include "reference/memory.h"

#include <strings.h>

const struct family *family_at(enum family_id id) {
#define FAMILY_ROW(name) &name##_family,
    static const struct family *const families[FAMILIES] = {EACH_FAMILY(FAMILY_ROW)};
    return families[id];
}

const struct family *family_find(const char *name) {
    for (enum family_id id = 0; id < FAMILIES; id++) {
        if (strcasecmp(name, family_at(id)->name) == 0) {
            return family_at(id);
        }
    }
    return nullptr;
}

bool family_moves(const struct family *family, const char *group) {
    for (int i = 0; i < COUNT_OF(family->moves) && family->moves[i] != nullptr; i++) {
        if (strcmp(family->moves[i], group) == 0) {
            return true;
        }
    }
    return false;
}

bool family_suits(const struct family *family, const struct shape *shape) {
    return (scenes[shape->id]->traits & family->needs) == family->needs;
}

struct severity_range family_range(const struct family *family, const struct shape *shape,
                                   enum precision precision) {
    return family->range != nullptr ? family->range(precision, scenes[shape->id]->traits)
                                    : (struct severity_range){0, 0};
}
