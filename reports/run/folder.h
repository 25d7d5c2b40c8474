// An output folder that appears whole or not at all. Its files are built in memory, and nothing
// touches the disk before folder_commit.
#pragma once

#include "reports/base/trouble.h"
#include "reports/run/facts.h"

struct folder;

// Call before the work, so that a folder that may not be used is refused at once. A nullptr path
// means a new one named for the date and time. With `force`, an earlier run's own files give way.
struct folder *folder_plan(const char *path, bool force);

// The text is the folder's, and stays valid until it is freed. A name has no spaces or slashes.
struct text *folder_add_file(struct folder *folder, const char *name);

// Writes the files, and run.csv from the facts, to which it adds the format and the list of files.
void folder_commit(struct folder *folder, struct facts *facts);

// How the program and the library differ.
struct folder_user {
    const char *path_word, *force_word; // what messages call the two settings: --out and --force
    void (*before_writing)(void);       // may be nullptr
};

// As folder_plan and folder_commit, but they return where those end the program.
[[nodiscard]] struct folder *folder_try_plan(const char *path, bool force, struct folder_user user,
                                             struct trouble *trouble);
[[nodiscard]] bool folder_try_commit(struct folder *folder, struct facts *facts,
                                     struct trouble *trouble);

const char *folder_path(const struct folder *folder);
void folder_free(struct folder *folder);
