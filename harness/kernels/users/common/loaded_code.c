#include "harness/kernels/users/common/loaded_code.h"

#include <string.h>

bool loaded_code_add_file(struct loaded_code *code, const char *path, const struct stat *status) {
    size_t size = strlen(path) + 1;
    if (code->file_count == MAX_MAPPED_FILES ||
        (size_t)code->path_bytes + size > sizeof code->paths) {
        return false;
    }
    code->file[code->file_count++] =
        (struct mapped_file){status->st_ino, status->st_mtim, code->path_bytes};
    memcpy(code->paths + code->path_bytes, path, size);
    code->path_bytes += (int)size;
    return true;
}

const char *loaded_code_overwritten(const struct loaded_code *code) {
    for (const struct mapped_file *file = code->file; file < code->file + code->file_count;
         file++) {
        const char *path = code->paths + file->path;
        struct stat now;
        if (stat(path, &now) == 0 && now.st_ino == file->inode &&
            (now.st_mtim.tv_sec != file->written.tv_sec ||
             now.st_mtim.tv_nsec != file->written.tv_nsec)) {
            return path;
        }
    }
    return nullptr;
}
