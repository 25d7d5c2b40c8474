#include "harness/kernels/users/program/identify.h"

#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/library/elf_hash.h"
#include "harness/kernels/users/program/program.h"
#include "reports/base/fail.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

// A program may write to such a file as it runs.
static const char data_endings[] = ".log .txt .csv";

static bool is_file(const char *path, int rights) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, rights) == 0;
}

static char *find_in_path(const char *word) {
    char *folders = string_copy(getenv("PATH") != nullptr ? getenv("PATH") : _PATH_DEFPATH);
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":")) != nullptr;) {
        char *path = string_format("%s/%s", folder[0] != '\0' ? folder : ".", word);
        if (is_file(path, X_OK)) {
            free(folders);
            return path;
        }
        free(path);
    }
    fail(STATUS_BAD_INPUT, PROGRAM_OPTION ": '%s' is not in PATH%s", word,
         is_file(word, X_OK)            ? "; put ./ in front of a program in this folder"
         : is_file(word, F_OK)          ? "; put its interpreter, such as python3, in front of it"
         : strchr(word, '=') != nullptr ? "; no shell reads the command, so put env in front of it"
                                        : "");
}

static char *find_executable(const char *word) {
    if (strchr(word, '/') == nullptr) {
        return find_in_path(word);
    }
    if (!is_file(word, X_OK)) {
        fail(STATUS_BAD_INPUT, PROGRAM_OPTION ": cannot run %s: %s", word,
             access(word, F_OK) != 0 ? strerror(errno)
             : is_file(word, F_OK)
                 ? "it is not executable; put its interpreter, such as python3, in front of it"
                 : "it is not an ordinary file");
    }
    return string_copy(word);
}

static void add_file(struct program *program, const char *path) {
    struct stat *status = &program->status[program->files.count];
    words_add(&program->files, "%s", path);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    size_t size = file >= 0 && fstat(file, status) == 0 ? (size_t)status->st_size : 0;
    char *bytes = size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0) : nullptr;
    if (file < 0 || bytes == MAP_FAILED) {
        fail(STATUS_BAD_INPUT, PROGRAM_OPTION ": cannot read %s: %s", path, strerror(errno));
    }
    close(file);
    if (size > 0) {
        program->hash = size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0
                            ? elf_hash(bytes, size, program->hash)
                            : XXH3_64bits_withSeed(bytes, size, program->hash);
        munmap(bytes, size);
    }
}

static struct program *program_new(const char *command) {
    struct program *program = allocate(1, sizeof *program);
    program->command = string_copy(command);
    words_add_line(&program->words, command, PROGRAM_OPTION);
    if (program->words.count == 0) {
        fail(STATUS_BAD_INPUT, PROGRAM_OPTION ": expected a command, such as 'python3 sphere.py'");
    }
    program->status = allocate((size_t)program->words.count, sizeof *program->status);
    char *executable = find_executable(program->words.word[0]);
    add_file(program, executable);
    free(executable);
    for (char **word = program->words.word + 1; *word != nullptr; word++) {
        if (is_file(*word, R_OK) && !source_file_ends_in(*word, data_endings)) {
            add_file(program, *word);
        } else {
            program->hash = XXH3_64bits_withSeed(*word, strlen(*word), program->hash);
        }
    }
    const char *name = basename(program->files.word[program->files.count > 1 ? 1 : 0]);
    program->name =
        name[0] != '.' && strchr(name, '.') != nullptr ? source_file_stem(name) : string_copy(name);
    return program;
}

const struct program *program_identify(const char *command) {
    static struct program *known;
    struct program *program = nullptr;
#pragma omp critical(program_identify)
    {
        for (program = known; program != nullptr && strcmp(program->command, command) != 0;) {
            program = program->next;
        }
        if (program == nullptr) {
            program = program_new(command);
            program->next = known;
            known = program;
        }
    }
    return program;
}

const char *program_changed_file(const struct program *program) {
    for (int i = 0; i < program->files.count; i++) {
        const struct stat *then = &program->status[i];
        struct stat now;
        if (stat(program->files.word[i], &now) != 0 || now.st_ino != then->st_ino ||
            now.st_size != then->st_size || now.st_mtim.tv_sec != then->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != then->st_mtim.tv_nsec) {
            return program->files.word[i];
        }
    }
    return nullptr;
}
