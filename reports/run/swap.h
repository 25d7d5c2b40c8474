// Replaces a run's files in a folder that exists, and may hold other files too. Whenever the
// program is killed, the names in the folder lead to all of the old run or all of the new one.
#pragma once

#define SWAP_PREFIX ".rayulp.swap-"

// The folder in the draft that holds the new files.
#define SWAP_NEW "new"

// Unless it is done, see errno.
enum swap_result {
    SWAP_DONE,
    SWAP_NOT_BEGUN,
    SWAP_BROKEN_OFF, // the draft must stay, because names in the folder may lead into it
};

// `draft` is a folder within `folder`, whose name starts with SWAP_PREFIX. The lists have spaces
// between their names, and run.csv is the last of the new files.
[[nodiscard]] enum swap_result swap_files(const char *folder, const char *draft,
                                          const char *old_files, const char *new_files);

// Whether this is a draft or a link that a swap left when it was killed.
bool swap_left_behind(const char *folder, const char *name);
