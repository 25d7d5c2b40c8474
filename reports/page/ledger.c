#include "reports/page/ledger.h"

#include "reports/base/fail.h"
#include "reports/stored/stored_results.h"

#include <stdlib.h>

// How many of the keys, from the first, are the same.
static int keys_shared(struct run_row row, const char *const key[KEYS]) {
    enum key shared = 0;
    while (shared < KEYS && strcmp(run_row_key(row, shared), key[shared]) == 0) {
        shared++;
    }
    return (int)shared;
}

// Runs list their rows in much the same order, so the search starts where the last one ended.
static struct track *find_track(const struct ledger *ledger, const struct summary_row *row,
                                int *next) {
    for (int tried = 0; tried < ledger->track_count; tried++) {
        struct track *track = &ledger->track[(*next)++ % ledger->track_count];
        *next %= ledger->track_count;
        if (keys_shared(track->row, row->key) == KEYS) {
            return track;
        }
    }
    return nullptr;
}

static struct run_row full_row(struct ledger *ledger, int run, int place) {
    if (ledger->results[run].count == 0) {
        ledger->results[run] = stored_results(ledger->run[run]);
    }
    struct group *const *group = ledger->results[run].group;
    for (; place >= (*group)->kernel_count; group++) {
        place -= (*group)->kernel_count;
    }
    return (struct run_row){ledger->run[run], *group, &(*group)->kernel[place]};
}

// It goes after the last of the tracks that are most like it.
static struct track *add_track(struct ledger *ledger, int run, int place) {
    int at = 0;
    for (int i = 0, most = 0; i < ledger->track_count; i++) {
        int shared = keys_shared(ledger->track[i].row, ledger->summary[run].row[place].key);
        if (shared >= most) {
            most = shared;
            at = i + 1;
        }
    }
    ledger->track =
        reallocate(ledger->track, (size_t)ledger->track_count + 1, sizeof(struct track));
    struct track *track = &ledger->track[at];
    memmove(track + 1, track, (size_t)(ledger->track_count++ - at) * sizeof *track);
    *track = (struct track){full_row(ledger, run, place),
                            allocate((size_t)ledger->run_count, sizeof(struct summary_row *))};
    return track;
}

// Runs of different kernels or shapes are shown side by side. A night has all that is still of
// interest, so what only earlier nights had is left out.
static void follow_run(struct ledger *ledger, int run) {
    bool may_add = run == ledger->run_count - 1 || !stored_is_night(ledger->run[run]);
    for (int i = 0, next = 0; i < ledger->summary[run].count; i++) {
        const struct summary_row *row = &ledger->summary[run].row[i];
        struct track *track = find_track(ledger, row, &next);
        if (row->figure[FIGURE_RAYS] > 0 && (track != nullptr || may_add)) {
            track = track != nullptr ? track : add_track(ledger, run, i);
            track->by_run[run] = row;
        }
    }
}

static void compare_with_run_before(struct ledger *ledger, const struct track *track) {
    for (int run = ledger->run_count - 1, seen = 0; run >= 0; run--) {
        if (track->by_run[run] != nullptr && ++seen == 2) {
            check_add_pair(&ledger->check, track->by_run[run], track->row);
        }
    }
}

struct ledger ledger_of(const struct stored_list *folders) {
    size_t most = (size_t)folders->count;
    struct ledger ledger = {.run = allocate(most, sizeof(struct stored *)),
                            .analysis = allocate(most, sizeof(struct stored *)),
                            .summary = allocate(most, sizeof *ledger.summary),
                            .results = allocate(most, sizeof *ledger.results)};
    for (int i = 0; i < folders->count; i++) {
        if (stored_is_run(&folders->stored[i])) {
            ledger.run[ledger.run_count++] = &folders->stored[i];
        } else {
            ledger.analysis[ledger.analysis_count++] = &folders->stored[i];
        }
    }
#pragma omp parallel for schedule(dynamic) if (ledger.run_count > 2)
    for (int run = 0; run < ledger.run_count; run++) {
        ledger.summary[run] = stored_summary(ledger.run[run]);
    }
    for (int run = ledger.run_count - 1; run >= 0; run--) {
        follow_run(&ledger, run);
    }
    for (int i = 0; i < ledger.track_count; i++) {
        compare_with_run_before(&ledger, &ledger.track[i]);
    }
    check_decide(&ledger.check);
    return ledger;
}

void ledger_free(struct ledger *ledger) {
    check_free(&ledger->check);
    for (int i = 0; i < ledger->track_count; i++) {
        free(ledger->track[i].by_run);
    }
    for (int run = 0; run < ledger->run_count; run++) {
        summary_file_free(&ledger->summary[run]);
        results_free(&ledger->results[run]);
    }
    free(ledger->track);
    free(ledger->results);
    free(ledger->summary);
    free(ledger->analysis);
    free(ledger->run);
}

struct span ledger_tracks(const struct ledger *ledger) {
    return (struct span){ledger->track, ledger->track_count};
}

bool span_next(struct span whole, enum key key, struct span *part) {
    int start = part->track == nullptr ? 0 : (int)(part->track - whole.track) + part->count;
    if (start == whole.count) {
        return false;
    }
    const char *first[KEYS];
    for (enum key each = 0; each < KEYS; each++) {
        first[each] = run_row_key(whole.track[start].row, each);
    }
    *part = (struct span){&whole.track[start], 1};
    while (start + part->count < whole.count &&
           keys_shared(part->track[part->count].row, first) > (int)key) {
        part->count++;
    }
    return true;
}

int name_list_place(struct name_list *names, const char *name) {
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->name[i], name) == 0) {
            return i;
        }
    }
    names->name = reallocate(names->name, (size_t)names->count + 1, sizeof *names->name);
    names->name[names->count] = name;
    return names->count++;
}

struct name_list span_names(struct span span, enum key key) {
    struct name_list names = {};
    for (int i = 0; i < span.count; i++) {
        name_list_place(&names, run_row_key(span.track[i].row, key));
    }
    return names;
}

const struct stored *ledger_failed_night(const struct ledger *ledger) {
    const struct stored *last =
        ledger->run_count > 0 ? ledger->run[ledger->run_count - 1] : nullptr;
    return last != nullptr && night_failed(last) ? last : nullptr;
}
