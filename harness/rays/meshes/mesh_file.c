// Assimp runs in a child process, since a damaged file can make it crash, spin or take all memory.
#include "harness/rays/meshes/mesh_file.h"

#include "harness/rays/meshes/assimp.h"
#include "reports/base/fail.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int MAX_FILE_MIB = 256;
constexpr rlim_t MAX_READING_BYTES = (rlim_t)4 << 30;
// Of the processor's time. Each MiB of the file adds one.
constexpr int LEAST_READING_SECONDS = 5;

[[noreturn]] static void refuse(const char *path, const char *reason) {
    fail(STATUS_BAD_INPUT, "--mesh %s: %s", path, reason);
}

[[noreturn]] static void fail_to_run(const char *path) {
    fail(STATUS_TROUBLE, "--mesh %s: cannot run the reader: %s", path, strerror(errno));
}

// Returns its size.
static off_t check_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        refuse(path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        refuse(path, S_ISREG(status.st_mode) ? "it is empty" : "it is not an ordinary file");
    }
    if (status.st_size > (off_t)MAX_FILE_MIB << 20) {
        fail(STATUS_BAD_INPUT, "--mesh %s: it is larger than the limit of %d MiB", path,
             MAX_FILE_MIB);
    }
    return status.st_size;
}

// A sanitizer has mapped terabytes before the program starts.
static rlim_t bytes_mapped(void) {
    char pages[64] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    return file >= 0 && read(file, pages, sizeof pages - 1) > 0
               ? strtoul(pages, nullptr, 10) * (rlim_t)getpagesize()
               : 0;
}

static void lower_limit(unsigned resource, rlim_t most) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = most < limit.rlim_cur ? most : limit.rlim_cur;
    setrlimit(resource, &limit);
}

[[noreturn]] static void read_in_child(const char *path, int result, int seconds) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    FILE *out = fdopen(result, "w");
    if (nowhere < 0 || out == nullptr) {
        _exit(STATUS_TROUBLE);
    }
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, (rlim_t)seconds);
    lower_limit(RLIMIT_AS, bytes_mapped() + MAX_READING_BYTES);
    enum status status = assimp_write_corners(path, out) ? STATUS_DONE : STATUS_BAD_INPUT;
    _exit(fflush(out) == 0 && ferror(out) == 0 ? (int)status : STATUS_TROUBLE);
}

// Assimp's reasons quote the file, whatever it holds.
[[noreturn]] static void refuse_as_child_did(const char *path, int result) {
    char reason[512] = "";
    ssize_t length = pread(result, reason, sizeof reason - 1, 0);
    for (ssize_t i = 0; i < length; i++) {
        reason[i] = isprint((unsigned char)reason[i]) ? reason[i] : (char)' ';
    }
    refuse(path, reason);
}

// Returns a file in memory that holds the corners.
static int read_corners(const char *path) {
    int seconds = LEAST_READING_SECONDS + (int)(check_file(path) >> 20);
    signal(SIGCHLD, SIG_DFL); // if it came to us ignored, the status would be lost
    int result = memfd_create("corners", MFD_CLOEXEC);
    pid_t child = result >= 0 ? fork() : -1;
    if (child == 0) {
        read_in_child(path, result, seconds);
    }
    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        fail_to_run(path);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_INPUT) {
        refuse_as_child_did(path, result);
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        fail(STATUS_BAD_INPUT, "--mesh %s: Assimp had not read it after %d s; it may be cut short",
             path, seconds);
    }
    if (status != 0) {
        refuse(path, "Assimp crashed on it; it may be damaged");
    }
    return result;
}

struct mesh *mesh_read(const char *path, enum precision precision) {
    int file = read_corners(path);
    size_t bytes = (size_t)lseek(file, 0, SEEK_END);
    struct point *corners = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (corners == MAP_FAILED) {
        fail_to_run(path);
    }
    close(file);
    size_t count = bytes / sizeof *corners;
    for (size_t i = 0; i < 3 * count; i++) {
        if (!isfinite(precision_round(precision, corners[i / 3].at[i % 3]))) {
            refuse(path, "a vertex is NaN, infinite or too large for a float");
        }
    }
    struct mesh *mesh = mesh_new(corners, (uint32_t)(count / 3), precision);
    munmap(corners, bytes);
    return mesh;
}
