#include "harness/kernels/users/library/identify.h"

#include "harness/kernels/users/library/elf_hash.h"
#include "reports/base/text.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// These belong to the machine, as the C library does that we have loaded already.
static bool is_language_runtime(const char *path) {
    const char *name = basename(path);
    char *stem = string_format("%.*s", (int)strcspn(name, "."), name);
    bool is_one = string_has_word("libstdc++ libc++ libc++abi libgcc_s libunwind libatomic libgomp "
                                  "libomp libpthread libdl librt libutil",
                                  stem);
    free(stem);
    return is_one;
}

// Of the file that is mapped there. On an overlay, this need not be the one that stat gives.
static unsigned long inode_at(uintptr_t address) {
    FILE *maps = fopen("/proc/self/maps", "re");
    unsigned long inode = 0;
    char *line = nullptr;
    for (size_t capacity = 0;
         maps != nullptr && inode == 0 && getline(&line, &capacity, maps) > 0;) {
        char *rest = nullptr; // of "start-end rights offset device inode path"
        int skipped = 0;
        if (strtoul(line, &rest, 16) <= address && address < strtoul(rest + 1, &rest, 16) &&
            sscanf(rest, "%*s %*s %*s %n", &skipped) == 0) {
            inode = strtoul(rest + skipped, nullptr, 10);
        }
    }
    free(line);
    if (maps != nullptr) {
        fclose(maps);
    }
    return inode;
}

static uintptr_t first_address(const struct dl_phdr_info *library) {
    int i = 0;
    while (library->dlpi_phdr[i].p_type != PT_LOAD) {
        i++;
    }
    return library->dlpi_addr + library->dlpi_phdr[i].p_vaddr;
}

// False if the file under its name is not the one that was loaded.
static bool hash_library(const struct dl_phdr_info *library, struct stat *status, uint64_t *hash) {
    int file = open(library->dlpi_name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    char *bytes = fstat(file, status) == 0
                      ? mmap(nullptr, (size_t)status->st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED) {
        return false;
    }
    bool is_same = inode_at((uintptr_t)bytes) == inode_at(first_address(library));
    *hash = elf_hash(bytes, (size_t)status->st_size, *hash);
    munmap(bytes, (size_t)status->st_size);
    return is_same;
}

struct walk {
    int seen, known;
    struct loaded_code *code; // nullptr to count only
    char *error;
};

static int visit(struct dl_phdr_info *library, size_t, void *context) {
    struct walk *walk = context;
    const char *path = library->dlpi_name;
    if (walk->seen++ < walk->known || walk->code == nullptr || is_language_runtime(path)) {
        return 0;
    }
    struct stat status;
    if (!hash_library(library, &status, &walk->code->hash)) {
        walk->error = string_format("%s changed while it was being loaded", path);
    } else if (status.st_nlink > 0 && // a memory file has no name to be written under
               !loaded_code_add_file(walk->code, path, &status)) {
        walk->error = string_format("it links to more than %d libraries", walk->code->file_count);
    }
    return walk->error != nullptr;
}

int libraries_count(void) {
    struct walk walk = {};
    dl_iterate_phdr(visit, &walk);
    return walk.seen;
}

char *libraries_identify(int known, struct loaded_code *code) {
    struct walk walk = {.known = known, .code = code};
    dl_iterate_phdr(visit, &walk);
    return walk.error;
}
