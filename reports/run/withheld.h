// Which rays were kept from which kernels, in words, so that none is withheld in silence.
#pragma once

#include "reference/promises.h"
#include "reports/run/facts.h"

struct group;

// All zero is empty.
struct withheld_notes {
    int count;
    struct withheld_note {
        char *kernel;
        enum promise promise;
        uint64_t rays;
        struct text left_out, in_part; // families, each after a space
    } *note;
};

// For one of the group's kernels. If `is_left_out`, it is going to have no row.
void withheld_notes_add(struct withheld_notes *notes, const struct group *group, int kernel,
                        bool is_left_out);

// For some of a family's rays, where there is no group.
void withheld_notes_add_rays(struct withheld_notes *notes, const char *kernel, enum promise promise,
                             const char *family, uint64_t rays);

// A paragraph for each kernel and promise, which says how to have the rays judged.
void withheld_notes_add_text(struct text *out, const struct withheld_notes *notes);
void withheld_notes_print(const struct withheld_notes *notes);

// run.csv keeps the notes, so that those of shards can be added up.
void withheld_notes_record(struct facts *facts, const struct withheld_notes *notes);
void withheld_notes_add_recorded(struct withheld_notes *notes, const struct facts *facts);

// The promises, as bits, under which a run's facts say that some of the family's rays were
// withheld.
unsigned withheld_in_part(const struct facts *facts, const char *kernel, const char *family);

void withheld_notes_free(struct withheld_notes *notes);

// Why such a ray is withheld, to follow the kernel's name: "takes no t_max".
const char *promise_text(enum promise promise);
// How to have it judged, on a command line.
const char *promise_remedy(enum promise promise);
