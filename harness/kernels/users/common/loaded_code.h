// What identifies the code that a worker has loaded, and tells when it changes under the worker.
#pragma once

#include <stdint.h>
#include <sys/stat.h>

constexpr int MAX_MAPPED_FILES = 256;

// It holds no pointers, since it passes between processes. All zero is empty.
struct loaded_code {
    uint64_t hash;
    int file_count, path_bytes;
    struct mapped_file {
        ino_t inode;
        struct timespec written;
        int path; // where it starts in `paths`
    } file[MAX_MAPPED_FILES];
    char paths[1 << 15];
};

// Notes a file that the worker has mapped into memory. False if there is no room.
[[nodiscard]] bool loaded_code_add_file(struct loaded_code *code, const char *path,
                                        const struct stat *status);

// The path of a mapped file that has been written to, which changes the running code; else nullptr.
// A new file under the old name is no such change.
const char *loaded_code_overwritten(const struct loaded_code *code);
