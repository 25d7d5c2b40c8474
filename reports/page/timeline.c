#include "reports/page/timeline.h"

#include "reports/base/fail.h"
#include "reports/check/check_text.h"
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
static struct track *find_track(const struct timeline *timeline, const struct summary_row *row,
                                int *next) {
    for (int tried = 0; tried < timeline->track_count; tried++) {
        struct track *track = &timeline->track[(*next)++ % timeline->track_count];
        *next %= timeline->track_count;
        if (keys_shared(track->row, row->key) == KEYS) {
            return track;
        }
    }
    return nullptr;
}

static struct run_row full_row(struct timeline *timeline, int run, int place) {
    stored_add_detail(timeline->run[run], &timeline->summary[run]);
    struct group *const *group = timeline->summary[run].results.group;
    for (; place >= (*group)->kernel_count; group++) {
        place -= (*group)->kernel_count;
    }
    return (struct run_row){timeline->run[run], *group, &(*group)->kernel[place]};
}

// It goes after the last of the tracks that are most like it.
static struct track *add_track(struct timeline *timeline, int run, int place) {
    int at = 0;
    for (int i = 0, most = 0; i < timeline->track_count; i++) {
        int shared = keys_shared(timeline->track[i].row, timeline->summary[run].row[place].key);
        if (shared >= most) {
            most = shared;
            at = i + 1;
        }
    }
    timeline->track =
        reallocate(timeline->track, (size_t)timeline->track_count + 1, sizeof(struct track));
    struct track *track = &timeline->track[at];
    memmove(track + 1, track, (size_t)(timeline->track_count++ - at) * sizeof *track);
    *track = (struct track){full_row(timeline, run, place),
                            allocate((size_t)timeline->run_count, sizeof(struct summary_row *))};
    return track;
}

// Runs of different kernels or shapes are shown side by side. A night has all that is still of
// interest, so what only earlier nights had is left out.
static void follow_run(struct timeline *timeline, int run) {
    bool may_add = run == timeline->run_count - 1 || !stored_is_night(timeline->run[run]);
    for (int i = 0, next = 0; i < timeline->summary[run].count; i++) {
        const struct summary_row *row = &timeline->summary[run].row[i];
        struct track *track = find_track(timeline, row, &next);
        if (row->figure[FIGURE_RAYS] > 0 && (track != nullptr || may_add)) {
            track = track != nullptr ? track : add_track(timeline, run, i);
            track->by_run[run] = row;
        }
    }
}

static void compare_with_run_before(struct timeline *timeline, const struct track *track) {
    for (int run = timeline->run_count - 1; run >= 0; run--) {
        const struct stored *stored = timeline->run[run];
        if (track->by_run[run] != nullptr && stored < track->row.run && !night_failed(stored)) {
            stored_add_detail(stored, &timeline->summary[run]);
            check_add_pair(&timeline->check, track->by_run[run], track->row);
            return;
        }
    }
}

static void find_verdict(struct timeline *timeline) {
    if (timeline->run_count > 0 && stored_is_night(timeline->run[timeline->run_count - 1])) {
        timeline->night = timeline->run[timeline->run_count - 1];
        timeline->failing = failing_rows_read(timeline->run, timeline->run_count);
        return;
    }
    for (int i = 0; i < timeline->track_count; i++) {
        compare_with_run_before(timeline, &timeline->track[i]);
    }
    check_decide(&timeline->check);
}

struct timeline timeline_of(const struct stored_list *folders) {
    size_t most = (size_t)folders->count;
    struct timeline timeline = {.run = allocate(most, sizeof(struct stored *)),
                                .analysis = allocate(most, sizeof(struct stored *)),
                                .summary = allocate(most, sizeof *timeline.summary)};
    for (int i = 0; i < folders->count; i++) {
        if (stored_is_run(&folders->stored[i])) {
            timeline.run[timeline.run_count++] = &folders->stored[i];
        } else {
            timeline.analysis[timeline.analysis_count++] = &folders->stored[i];
        }
    }
#pragma omp parallel for schedule(dynamic) if (timeline.run_count > 2)
    for (int run = 0; run < timeline.run_count; run++) {
        timeline.summary[run] = stored_summary(timeline.run[run]);
    }
    for (int run = timeline.run_count - 1; run >= 0; run--) {
        follow_run(&timeline, run);
    }
    find_verdict(&timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline) {
    check_free(&timeline->check);
    for (int i = 0; i < timeline->track_count; i++) {
        free(timeline->track[i].by_run);
    }
    for (int run = 0; run < timeline->run_count; run++) {
        summary_file_free(&timeline->summary[run]);
    }
    free(timeline->track);
    failing_rows_free(&timeline->failing);
    free(timeline->summary);
    free(timeline->analysis);
    free(timeline->run);
}

struct span timeline_tracks(const struct timeline *timeline) {
    return (struct span){timeline->track, timeline->track_count};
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

const struct track *timeline_find(const struct timeline *timeline, const char *name) {
    const struct track *found = nullptr;
    struct text its = {};
    for (int i = 0; i < timeline->track_count && found == nullptr; i++) {
        its.length = 0;
        comparison_add_name(&its, &(struct comparison){.row = timeline->track[i].row});
        found = strcmp(its.bytes, name) == 0 ? &timeline->track[i] : nullptr;
    }
    text_free(&its);
    return found;
}
